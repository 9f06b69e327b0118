// The memory of one compile: bump allocation, and everything is freed at once at the end.
// There is one compiler thread, and so one zone at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace tazza::jit {

class Zone {
 public:
  Zone() : memory_(firstChunk_, sizeof firstChunk_) { current_ = this; }
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;
  ~Zone() { current_ = nullptr; }

  template <typename T>
  static T* allocate(size_t count) {
    return static_cast<T*>(current_->memory_.allocate(count * sizeof(T), alignof(T)));
  }
  // No destructor will run.
  template <typename T, typename... Arguments>
  static T* make(Arguments&&... arguments) {
    return new (allocate<T>(1)) T{std::forward<Arguments>(arguments)...};
  }
  template <typename T>
  static std::span<T> array(size_t count, T initial = {}) {
    T* items = allocate<T>(count);
    std::uninitialized_fill_n(items, count, initial);
    return {items, count};
  }
  template <typename Range>
  static auto copy(const Range& range) {
    using T = std::remove_cvref_t<decltype(*range.begin())>;
    T* items = allocate<T>(range.size());
    std::uninitialized_copy(range.begin(), range.end(), items);
    return std::span<T>(items, range.size());
  }

 private:
  // Most compiles fit in this, and so touch no fresh pages.
  static inline std::byte firstChunk_[512 * 1024];
  static inline Zone* current_ = nullptr;
  std::pmr::monotonic_buffer_resource memory_;
};

template <typename T>
struct ZoneAllocator {
  using value_type = T;

  ZoneAllocator() = default;
  template <typename U>
  ZoneAllocator(const ZoneAllocator<U>& /*other*/) {}

  T* allocate(size_t count) { return Zone::allocate<T>(count); }
  void deallocate(T* /*items*/, size_t /*count*/) {}
  bool operator==(const ZoneAllocator&) const = default;
};

template <typename T>
using List = std::vector<T, ZoneAllocator<T>>;

}  // namespace tazza::jit
