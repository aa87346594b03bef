// Any bytes must be refused as a result, or else give a page with no script and no stray number.

#include "jobs/result.hpp"

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const std::string page =
        swarmsift::open_result({reinterpret_cast<const char*>(data), size}, "input").page;
    for (const char* fault : {"<script", "=\"nan", "=\"-nan", "=\"inf", "=\"-inf"}) {
      if (page.find(fault) != std::string::npos) std::abort();
    }
  } catch (const swarmsift::InputError&) {
    return 0;
  }
  return 0;
}
