#pragma once

// Reads pages back with an XML parser, as a check of the writer.

#include <gtest/gtest.h>

#include <boost/property_tree/detail/rapidxml.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "io/json/json.hpp"

namespace swarmsift::testing {

struct Element {
  std::string tag;
  std::map<std::string, std::string> attributes;
  /// Its own text, without that of its children.
  std::string text;
};

/// In the order of the source. Throws if the tags do not match.
inline std::vector<Element> elements_of(std::string source) {
  namespace xml = boost::property_tree::detail::rapidxml;
  xml::xml_document<> document;
  document.parse<xml::parse_validate_closing_tags>(source.data());
  std::vector<Element> elements;
  for (std::vector<xml::xml_node<>*> open{document.first_node()}; !open.empty();) {
    const xml::xml_node<>* node = open.back();
    open.pop_back();
    if (node == nullptr) continue;
    open.insert(open.end(), {node->next_sibling(), node->first_node()});
    if (node->type() != xml::node_element) continue;
    Element& element = elements.emplace_back(Element{node->name(), {}, node->value()});
    for (auto* each = node->first_attribute(); each != nullptr; each = each->next_attribute()) {
      element.attributes[each->name()] = each->value();
    }
  }
  return elements;
}

inline std::vector<std::string> texts_of(const std::string& source, const std::string& tag) {
  std::vector<std::string> texts;
  for (const Element& element : elements_of(source)) {
    if (element.tag == tag) texts.push_back(element.text);
  }
  return texts;
}

/// The page's own title comes first among its <title> elements.
inline std::vector<std::string> figure_titles(const std::string& page) {
  const std::vector<std::string> titles = texts_of(page, "title");
  return {titles.begin() + 1, titles.end()};
}

inline std::string downloaded(const std::string& uri) {
  const std::string start = "data:image/svg+xml,";
  EXPECT_TRUE(uri.starts_with(start));
  std::string bytes;
  for (std::size_t i = start.size(); i < uri.size(); i += uri[i] == '%' ? 3 : 1) {
    bytes +=
        uri[i] == '%' ? static_cast<char>(std::stoi(uri.substr(i + 1, 2), nullptr, 16)) : uri[i];
  }
  return bytes;
}

/// What the parser lets pass, though XML forbids it.
inline void expect_legal_characters(const std::string& page) {
  EXPECT_NO_THROW(Json(page).dump()) << "not UTF-8";
  EXPECT_EQ(page.find("\xEF\xBF\xBF"), std::string::npos);
  for (std::size_t i = 0; i < page.size(); ++i) {
    if (page[i] != '\n' && static_cast<unsigned char>(page[i]) < ' ') FAIL() << "control at " << i;
    if (page[i] != '&') continue;
    const std::string name = page.substr(i + 1, page.find(';', i) - i - 1);
    ASSERT_TRUE(name == "amp" || name == "lt" || name == "gt" || name == "quot") << name;
  }
}

/// Well-formed, with no script, no link to elsewhere and no number that is not finite, and with
/// each plot offered as a file.
inline void expect_sound(const std::string& page) {
  static const std::set<std::string> tags{
      "html",  "head", "meta", "title", "style",  "body",       "h1",    "h2",   "section",
      "p",     "div",  "tr",   "th",    "td",     "figcaption", "a",     "svg",  "details",
      "thead", "text", "rect", "path",  "figure", "summary",    "table", "tbody"};
  expect_legal_characters(page);
  int plots_without_link = 0;
  for (const auto& [tag, attributes, text] : elements_of(page)) {
    EXPECT_TRUE(tags.contains(tag)) << tag;
    if (tag == "svg") ++plots_without_link;
    for (const auto& [name, value] : attributes) {
      EXPECT_FALSE(name.starts_with("on") || name == "src") << name;
      if (name == "href") {
        EXPECT_NE(page.find(downloaded(value)), std::string::npos);
        --plots_without_link;
      } else if (tag == "path" || tag == "text" || tag == "svg") {
        EXPECT_TRUE(value.find("nan") == value.npos && value.find("inf") == value.npos) << value;
      }
    }
  }
  EXPECT_EQ(plots_without_link, 0);
}

}  // namespace swarmsift::testing
