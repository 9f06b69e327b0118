// The start-up image as a whole: where it is looked for, and who makes it. See docs/start-up.md.
//
// The build puts one in lib/tazza, beside the executable's folder. When that one does not fit, as
// after an update of the JDK, the run boots cold and leaves a process behind to make another in the
// user's cache folder. An image is only ever a cache: no failure here is the program's concern.
#pragma once

#include "vm/launcher/command.h"

namespace tazza::launcher {

// Gives `command.boot` the image, if there is one, and what is to be done about images at exit.
void useImage(Command& command);

// Boots the library on this thread, apart from the caller's environment, and ends the process.
[[noreturn]] void makeImage(const std::string& path, const std::string& javaHome);

}  // namespace tazza::launcher
