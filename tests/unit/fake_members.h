// Classes and methods with names and bytecode, for tests that need no running VM.
#pragma once

#include <deque>
#include <vector>

#include "vm/core/classes/class.h"

namespace tazza {

class FakeMembers {
 public:
  Class* klass(std::string_view name) {
    static constexpr uint8_t kPool[] = {0, 1, 0, 4, 'C', 'o', 'd', 'e'};
    static constexpr uint32_t kOffsets[] = {0, 1};
    Class& made = classes_.emplace_back();
    made.name = symbol(name);
    made.pool = {kPool, kOffsets, 2};
    return &made;
  }

  Method* method(std::string_view holder, std::string_view name,
                 const std::vector<uint8_t>& bytecode = {0xb1}) {
    const auto length = static_cast<uint8_t>(bytecode.size());
    std::vector<uint8_t>& table = storage_.emplace_back();
    // One Code attribute, with no stack, locals, handlers or attributes of its own.
    table = {0, 1, 0, 1, 0, 0, 0, static_cast<uint8_t>(length + 12), 0, 0, 0, 0, 0, 0, 0, length};
    table.insert(table.end(), bytecode.begin(), bytecode.end());
    table.resize(table.size() + 4);

    Method& made = methods_.emplace_back();
    made.holder = klass(holder);
    made.name = symbol(name);
    made.descriptor = symbol("()V");
    made.attributes = {table.data()};
    return &made;
  }

 private:
  const Symbol* symbol(std::string_view text) {
    uint8_t* bytes = storage_.emplace_back(sizeof(Symbol) + text.size() + 1).data();
    text.copy(reinterpret_cast<char*>(bytes + sizeof(Symbol)), text.size());
    auto* made = new (bytes) Symbol{};
    made->length = static_cast<uint32_t>(text.size());
    return made;
  }

  std::deque<Class> classes_;
  std::deque<Method> methods_;
  std::deque<std::vector<uint8_t>> storage_;
};

}  // namespace tazza
