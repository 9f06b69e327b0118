// One block of SHA-256 (FIPS 180-4), with the instructions that x86 has for it.

#include <immintrin.h>

#include "jit/runtime/routines.h"

namespace tazza::jit::routines {

[[gnu::target("sha,sse4.1")]] Value sha256Block(Array* state, Array* roundConstants, Array* bytes,
                                                int32_t offset) {
  if (state->length != 8 || roundConstants->length != 64 || !holds<uint8_t>(bytes, offset, 64)) {
    return kGaveUp;
  }
  const auto load = [](const void* start, int index) {
    return _mm_loadu_si128(static_cast<const __m128i*>(start) + index);
  };
  const __m128i bigEndian = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
  // The instructions want the eight variables in these two groups, the first in the highest lane.
  auto* h = state->elements<uint32_t>();
  __m128i abef = _mm_set_epi32(h[0], h[1], h[4], h[5]);
  __m128i cdgh = _mm_set_epi32(h[2], h[3], h[6], h[7]);
  __m128i schedule[4];  // The last sixteen words.
#pragma GCC unroll 16
  for (int group = 0; group < 16; ++group) {
    __m128i& words = schedule[group % 4];
    if (group < 4) {
      words = _mm_shuffle_epi8(load(bytes->elements<uint8_t>() + offset, group), bigEndian);
    } else {
      const __m128i latest = schedule[(group + 3) % 4];
      words = _mm_sha256msg1_epu32(words, schedule[(group + 1) % 4]);
      words = _mm_add_epi32(words, _mm_alignr_epi8(latest, schedule[(group + 2) % 4], 4));
      words = _mm_sha256msg2_epu32(words, latest);
    }
    const __m128i input = _mm_add_epi32(words, load(roundConstants->elements<int32_t>(), group));
    cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
    abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_srli_si128(input, 8));
  }
  const __m128i abcd = _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), 0b00'01'10'11);
  const __m128i efgh = _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), 0b00'01'10'11);
  _mm_storeu_si128(reinterpret_cast<__m128i*>(h), _mm_add_epi32(load(h, 0), abcd));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(h) + 1, _mm_add_epi32(load(h, 1), efgh));
  return 0;
}

}  // namespace tazza::jit::routines
