#include "vm/launcher/image/preload.h"

#include <fmt/core.h>

#include <algorithm>

#include "interpreter/quickening.h"
#include "vm/core/classes/initialization.h"
#include "vm/core/classes/loader.h"
#include "vm/core/code/code.h"
#include "vm/core/known.h"
#include "vm/core/snapshot.h"
#include "vm/launcher/text.h"

namespace tazza::launcher {
namespace {

using classfile::Tag;

// About as much code as it takes to load a main class and print a line.
constexpr size_t kCodeOfAnyStart = 384 * kKiB;

Class* loadedClassAt(const Class* from, uint16_t index) {
  const std::string_view name = from->pool.className(index);
  // An array class is quickly made, and runs no code.
  const size_t dimensions = name.find_first_not_of('[');
  if (dimensions != 0) {
    return name[dimensions] != 'L'
               ? known::Object
               : findLoadedClass(bootLoader(),
                                 intern(name.substr(dimensions + 1, name.size() - dimensions - 2)));
  }
  return findLoadedClass(bootLoader(), intern(name));
}

// Linking may run no Java code and intern no string: a program could tell.
bool canLinkUnseen(const Class* from, const Instruction& instruction) {
  if (!std::string_view(instruction.info().name).starts_with("Link")) {
    return false;
  }
  switch (from->pool.tag(instruction.c)) {
    case Tag::String: return from->resolved[instruction.c] != 0;
    case Tag::Class: return loadedClassAt(from, instruction.c) != nullptr;
    case Tag::Fieldref: return loadedClassAt(from, from->pool.first(instruction.c)) != nullptr;
    case Tag::Methodref:
    case Tag::InterfaceMethodref: {
      const Class* owner = loadedClassAt(from, from->pool.first(instruction.c));
      return owner != nullptr && owner != known::MethodHandle && owner != known::VarHandle;
    }
    default: return false;
  }
}

bool linkAhead(Thread& thread, Code& code) {
  for (Instruction& instruction : std::span(code.instructions(), code.length)) {
    if (canLinkUnseen(code.method->holder, instruction) &&
        !interpreter::quicken(thread, {code.method, nullptr, {&instruction}, nullptr})) {
      return false;
    }
    if (instruction.current() == Opcode::CallStaticEarly &&
        instruction.linked<Method>()->holder->isInitialized()) {
      instruction.quicken(Opcode::CallStatic);
    }
  }
  return true;
}

void dropCode() {
  bootLoader().profiles = nullptr;
  for (Class* klass : namedBootClasses()) {
    for (Method& method : klass->methods) {
      method.code = nullptr;
    }
  }
}

}  // namespace

std::string listWhatHasRun() {
  std::string list;
  std::vector<const Code*> translated;
  for (const Class* klass : namedBootClasses()) {
    list += fmt::format("{}\n", klass->name->text());
    for (const Method& method : klass->methods) {
      if (const Code* code = method.code) {
        translated.push_back(code);
      }
    }
  }
  std::sort(translated.begin(), translated.end());  // An arena's addresses rise.
  for (const Code* code : translated) {
    const Method* method = code->method;
    list += fmt::format("{} {} {}\n", method->holder->name->text(), method->name->text(),
                        method->descriptor->text());
  }
  return list;
}

bool preload(Thread& thread, std::string_view list) {
  dropCode();
  std::vector<Method*> methods;
  for (const std::string_view line : split(list, '\n')) {
    const std::vector<std::string_view> words = split(line, ' ');
    Class* klass = findBootClass(thread, intern(words[0]));
    if (thread.hasException() || (klass != nullptr && !linkClass(thread, klass))) {
      return false;
    }
    Method* method =
        klass != nullptr && words.size() == 3 ? klass->findMethod(words[1], words[2]) : nullptr;
    if (method != nullptr && method->codeAttribute()) {
      methods.push_back(method);
    }
  }
  // In two passes, so that what linking allocates does not come between the methods.
  std::erase_if(methods, [](Method* method) { return codeOf(method) == nullptr; });
  if (!methods.empty()) {
    const auto* first = reinterpret_cast<const char*>(codeOf(methods.front()));
    const auto* last = reinterpret_cast<const char*>(codeOf(methods.back()));
    expectWritesTo({first, std::clamp(last, first, first + kCodeOfAnyStart)});
  }
  return std::all_of(methods.begin(), methods.end(),
                     [&](Method* method) { return linkAhead(thread, *method->code); });
}

}  // namespace tazza::launcher
