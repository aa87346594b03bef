#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace swarmsift {

struct Attribute {
  Attribute(std::string_view key, std::string text) : name(key), value(std::move(text)) {}
  /// To a tenth, which is enough for a coordinate.
  Attribute(std::string_view key, double number);

  std::string_view name;
  std::string value;
};

using Attributes = std::vector<Attribute>;

/// A piece of a page that is well-formed both as HTML and as XML. Text can only get into one by
/// being escaped. It must be UTF-8.
class Markup {
 public:
  Markup() = default;
  explicit Markup(const std::string& text);

  /// An element that can have no content, such as <meta> or <path>.
  static Markup leaf(std::string_view tag, const Attributes& attributes);
  static Markup element(std::string_view tag, const Attributes& attributes, const Markup& content);

  Markup& operator+=(const Markup& more);
  const std::string& source() const { return source_; }

 private:
  static std::string opening(std::string_view tag, const Attributes& attributes);

  std::string source_;
};

}  // namespace swarmsift
