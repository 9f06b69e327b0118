// References that C++ holds while the collector may move objects. A handle points to a slot that
// the collector updates: in the thread's handle stack, in a frame, or in a root. A JNI `jobject`
// is the address of the same slot.
#pragma once

#include <cstddef>
#include <type_traits>

#include "vm/core/heap/object.h"
#include "vm/core/heap/roots.h"

namespace tazza {

template <typename T = Object>
class Handle {
 public:
  Handle() = default;
  explicit Handle(Object** slot) : slot_(slot) {}
  template <typename U, typename = std::enable_if_t<std::is_base_of_v<T, U>>>
  Handle(Handle<U> other) : slot_(other.slot()) {}

  T* get() const { return slot_ != nullptr ? static_cast<T*>(*slot_) : nullptr; }
  T* operator->() const { return static_cast<T*>(*slot_); }
  explicit operator bool() const { return get() != nullptr; }
  operator Value() const { return get(); }
  Object** slot() const { return slot_; }

 private:
  Object** slot_ = nullptr;
};

// A stack of slots that never move, in chunks.
class HandleStack {
 public:
  struct Chunk;
  struct Mark {
    Chunk* chunk = nullptr;
    Object** top = nullptr;
    Object** end = nullptr;
  };

  HandleStack() = default;
  HandleStack(const HandleStack&) = delete;
  HandleStack& operator=(const HandleStack&) = delete;
  ~HandleStack();

  Object** push(Object* object) {
    if (mark_.top == mark_.end) [[unlikely]] {
      grow();
    }
    *mark_.top = object;
    return mark_.top++;
  }
  Mark mark() const { return mark_; }
  void release(Mark mark) { mark_ = mark; }
  // Gives back the slots at the top that hold null. No handle to them may be in use.
  void dropClearedSlots();
  void visit(RootVisitor& visitor);

 private:
  void grow();

  Mark mark_;
  Chunk* first_ = nullptr;
};

}  // namespace tazza
