// The conversions between a functional interface's types and those of its implementation, as
// LambdaMetafactory's documentation lists them.
#pragma once

#include "reflect/sites/site_class.h"

namespace tazza::reflect {

// A result may also need a cast that can fail; an argument may not.
enum class Casting : bool { Refused, Allowed };

// Neither type is void. A false result may come with an exception.
bool isConvertible(Thread& thread, const Class* from, const Class* to, Casting casting);

// Converts the value on top of the stack, between types that are convertible.
void convert(SiteCode& code, const Class* from, const Class* to);

}  // namespace tazza::reflect
