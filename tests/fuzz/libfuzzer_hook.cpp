#include "fuzz/fuzz.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  cudalint::fuzz({bytes, size});
  return 0;
}
