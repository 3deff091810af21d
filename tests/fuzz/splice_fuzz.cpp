#include "tests/fuzz/properties.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    rigsight::checkSplice({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
