// A cursor over big-endian data that cannot leave its bounds. A read past the end gives zeros and
// is remembered, so that callers ask once, after a run of reads.
#pragma once

#include "classfile/class_file.h"

namespace tazza::classfile {

class Reader {
 public:
  explicit Reader(Bytes bytes) : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  uint8_t u1() { return skip(1) ? at_[-1] : 0; }
  uint16_t u2() { return skip(2) ? readU2(at_ - 2) : 0; }
  uint32_t u4() { return skip(4) ? readU4(at_ - 4) : 0; }

  bool skip(size_t count) {
    if (count > remaining()) [[unlikely]] {
      truncated_ = true;
      at_ = end_;
      return false;
    }
    at_ += count;
    return true;
  }

  // Steps over a table of attributes, which is safe to walk unless the reader is now truncated.
  Attributes attributes() {
    const Attributes skipped{at_};
    for (int count = u2(); count > 0 && skip(2); --count) skip(u4());
    return skipped;
  }

  const uint8_t* position() const { return at_; }
  size_t remaining() const { return static_cast<size_t>(end_ - at_); }
  bool truncated() const { return truncated_; }
  // Everything was read, and no more.
  bool finished() const { return !truncated_ && at_ == end_; }

 private:
  const uint8_t* at_;
  const uint8_t* end_;
  bool truncated_ = false;
};

}  // namespace tazza::classfile
