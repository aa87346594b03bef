#pragma once

#include "io/raw_table.hpp"
#include "io/text.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::reading {

RawTable read_delimited(const Text& text, const ReadOptions& options, const Expected& expected,
                        Notes& notes);

/// Also reads KEEL, which adds ranges, @inputs and @outputs.
RawTable read_arff(const Text& text, Notes& notes);
bool looks_like_arff(std::string_view text);

RawTable read_libsvm(const Text& text);
bool looks_like_libsvm(std::string_view text);

}  // namespace swarmsift::reading
