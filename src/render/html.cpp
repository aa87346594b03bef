#include "render/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <span>
#include <utility>

#include "core/wording.hpp"
#include "render/markup.hpp"
#include "render/plot_canvas.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_rows_on_page = 500;
constexpr std::size_t longest_line_on_page = 5000;
constexpr std::size_t longest_cell_on_page = 1000;
// A cell up to so many bytes is never broken across lines.
constexpr std::size_t longest_unbroken_cell = 16;

// It is escaped like any text, so it has no quotes, ampersands or angle brackets.
constexpr const char* style_sheet =
    "html{background:#fff;color:#222;font:16px/1.45 system-ui,Helvetica,Arial,sans-serif;"
    "-webkit-text-size-adjust:100%}"
    "body{max-width:1040px;margin:0 auto;padding:8px 14px 32px;overflow-wrap:break-word}"
    "h1{font-size:1.5rem;line-height:1.25;margin:1em 0 .7em}"
    "h2{font-size:1rem;margin:0 0 .3em;break-after:avoid}"
    "p{margin:.2em 0}section{margin:0 0 1.6em}"
    ".detail{margin-left:1.2em}"
    ".lead{background:#f1f6fa;border-left:4px solid #0072b2;padding:.6em .9em}"
    ".lead p:first-child{font-weight:600}"
    ".figures{columns:400px 2;column-gap:40px;margin:0}"
    "figure{margin:0;padding-bottom:1.6em;max-width:560px;break-inside:avoid}"
    "svg{display:block;width:100%;height:auto}"
    ".wide{column-span:all;max-width:none}.wide svg{width:auto;max-width:max(100%,720px)}"
    "figcaption,.note,summary{font-size:.875rem;color:#555}"
    "a{color:#0063a0;white-space:nowrap}summary{cursor:pointer}"
    ".scroll{overflow-x:auto}"
    "table{border-collapse:collapse;font-size:.9375rem;font-variant-numeric:tabular-nums}"
    "th,td{padding:.2em .9em .2em 0;text-align:left;vertical-align:top;white-space:nowrap}"
    "th{border-bottom:1px solid #444;font-weight:600}td{border-bottom:1px solid #e4e4e4}"
    ".number{text-align:right}.long{white-space:normal;overflow-wrap:anywhere;min-width:9em}"
    "@media(max-width:480px){table{font-size:.8125rem}th,td{padding-right:.6em}}"
    "@media print{html{font-size:10pt}body{padding:0}a,details{display:none}"
    ".figures{columns:2;column-gap:2em}.wide svg{max-width:100%}"
    ".scroll{overflow:visible}th{white-space:normal}tr{break-inside:avoid}}";

Markup text_element(std::string_view tag, const Attributes& attributes, const std::string& text,
                    std::size_t longest = longest_line_on_page) {
  if (text.size() <= longest) return Markup::element(tag, attributes, Markup(text));
  const std::vector<std::string_view> head = characters_of({text.data(), longest});
  return Markup::element(tag, attributes,
                         Markup(text.substr(0, longest - head.back().size()) + "…"));
}

Markup styled(std::string_view tag, const char* style, const Markup& content) {
  return Markup::element(tag, {{"class", style}}, content);
}

/// Renders the first of some rows, and counts the others in `note`.
template <class Row, class Render>
Markup first_rows(const std::vector<Row>& rows, const Render& render, Markup& note) {
  Markup markup;
  for (const Row& row : std::span(rows).first(std::min(rows.size(), most_rows_on_page))) {
    markup += render(row);
  }
  if (rows.size() > most_rows_on_page) {
    note = text_element("p", {{"class", "note"}},
                        fmt::format("The text report has {} more.",
                                    fmt::group_digits(rows.size() - most_rows_on_page)));
  }
  return markup;
}

Markup html_of(const Paragraph& paragraph) {
  const auto line_of = [](const std::string& line) {
    return text_element("p", line.starts_with(' ') ? Attributes{{"class", "detail"}} : Attributes{},
                        line);
  };
  Markup note;
  return first_rows(paragraph.lines, line_of, note) += note;
}

Markup html_of(const Grid& grid) {
  const std::vector<bool> numeric = numeric_columns(grid);
  const auto row_of = [&](std::string_view tag, const std::vector<std::string>& cells) {
    Markup row;
    for (std::size_t column = 0; column < std::min(cells.size(), numeric.size()); ++column) {
      Attributes attributes;
      if (cells[column].size() > longest_unbroken_cell) {
        attributes.emplace_back("class", numeric[column] ? "number long" : "long");
      } else if (numeric[column]) {
        attributes.emplace_back("class", "number");
      }
      row += text_element(tag, attributes, cells[column], longest_cell_on_page);
    }
    return Markup::element("tr", {}, row);
  };
  Markup note;
  Markup table = Markup::element("thead", {}, row_of("th", grid.header));
  table +=
      Markup::element("tbody", {},
                      first_rows(
                          grid.rows, [&](const auto& row) { return row_of("td", row); }, note));
  Markup markup = grid.title.empty() ? Markup() : text_element("h2", {}, grid.title);
  markup += styled("div", "scroll", Markup::element("table", {}, table));
  return markup += note;
}

bool is_ascii_word(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 && byte > 0;
}

std::string data_uri(const std::string& svg) {
  std::string uri = "data:image/svg+xml,";
  for (const char byte : svg) {
    const bool is_safe =
        is_ascii_word(byte) || std::string_view("-.,/:=()").find(byte) != std::string_view::npos;
    is_safe ? uri += byte : uri += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return uri;
}

std::string svg_file_name(const std::string& title) {
  std::string name;
  for (const char byte : title.substr(0, 60)) {
    if (is_ascii_word(byte)) {
      name += static_cast<char>(std::tolower(byte));
    } else if (!name.ends_with('-')) {
      name += '-';
    }
  }
  return name + ".svg";
}

Markup html_of(const Figure& figure) {
  const std::string title = plot::fitted(figure.title, 2 * plot::usual_width);
  const auto drawing =
      std::visit([&](const auto& kind) { return plot::draw(kind, title); }, figure.plot);
  if (!drawing) return {};
  Markup caption(figure.caption + " ");
  caption += text_element(
      "a", {{"download", svg_file_name(title)}, {"href", data_uri(drawing->svg.source())}},
      "Download SVG");
  Markup content = text_element("h2", {}, title);
  content += styled("div", "scroll", drawing->svg);
  content += Markup::element("figcaption", {}, caption);
  return drawing->width > plot::usual_width ? styled("figure", "wide", content)
                                            : Markup::element("figure", {}, content);
}

/// Figures that follow one another stand side by side where there is room.
Markup html_of(const Document& blocks) {
  Markup sections;
  Markup figures;
  const auto end_figures = [&] {
    if (!figures.source().empty())
      sections += styled("section", "figures", std::exchange(figures, {}));
  };
  for (const Block& block : blocks) {
    const Markup markup = std::visit([](const auto& kind) { return html_of(kind); }, block);
    if (std::holds_alternative<Figure>(block)) {
      figures += markup;
      continue;
    }
    end_figures();
    const bool leads = &block == &blocks.front() && std::holds_alternative<Paragraph>(block);
    sections += leads ? styled("section", "lead", markup) : Markup::element("section", {}, markup);
  }
  end_figures();
  return sections;
}

Markup head_of(const std::string& title) {
  Markup head = Markup::leaf("meta", {{"charset", "utf-8"}});
  head += Markup::leaf("meta", {{"http-equiv", "Content-Security-Policy"},
                                {"content", "default-src 'none'; style-src 'unsafe-inline'"}});
  head += Markup::leaf("meta",
                       {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}});
  head += text_element("title", {}, title);
  head += text_element("style", {}, style_sheet);
  return Markup::element("head", {}, head);
}

}  // namespace

std::string render_html(const Page& page) {
  Markup body = text_element("h1", {}, page.title);
  body += html_of(page.document);
  Markup colophon = text_element("summary", {}, page.colophon.title);
  colophon += html_of(Grid{"", page.colophon.header, page.colophon.rows});
  body += Markup::element("details", {}, colophon);
  Markup html = head_of(page.title);
  html += Markup::element("body", {}, body);
  return "<!DOCTYPE html>\n" + Markup::element("html", {{"lang", "en"}}, html).source();
}

}  // namespace swarmsift
