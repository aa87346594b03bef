#pragma once

#include <fmt/core.h>
#include <zip.h>

#include <string>
#include <utility>
#include <vector>

namespace swarmsift {

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

inline std::string zipped(const NamedTexts& parts) {
  zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(buffer);
  zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, text] : parts) {
    const zip_int64_t index = zip_file_add(
        archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
  }
  zip_close(archive);
  zip_stat_t facts;
  zip_source_stat(buffer, &facts);
  std::string bytes(facts.size, '\0');
  zip_source_open(buffer);
  zip_source_read(buffer, bytes.data(), bytes.size());
  zip_source_close(buffer);
  zip_source_free(buffer);
  return bytes;
}

/// Styles 1 to 3 are a date, a percentage, and a number with a unit in words.
inline const std::string usual_styles =
    "<numFmts><numFmt numFmtId='164' formatCode='yyyy\\-mm\\-dd'/>"
    "<numFmt numFmtId='165' formatCode='[Red]0.0 &quot;days&quot;'/></numFmts>"
    "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
    "<cellXfs><xf/><xf numFmtId='164'/><xf numFmtId='9'/><xf numFmtId='165'/></cellXfs>";

/// Each sheet is a name and the XML of its rows.
inline std::string workbook(const NamedTexts& sheets, const std::string& strings = "",
                            const std::string& styles = usual_styles) {
  const auto link = [](const std::string& id, const char* kind, const std::string& part) {
    return fmt::format("<Relationship Id='{}' Type='types/{}' Target='{}'/>", id, kind, part);
  };
  NamedTexts parts{
      {"_rels/.rels", "<links>" + link("a", "officeDocument", "xl/workbook.xml") + "</links>"},
      {"xl/strings.xml", "<sst>" + strings + "</sst>"},
      {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"}};
  std::string links =
      link("s", "sharedStrings", "/xl/strings.xml") + link("t", "styles", "styles.xml");
  std::string list;
  for (const auto& [name, rows] : sheets) {
    const std::string id = std::to_string(parts.size());
    parts.emplace_back("xl/sheets/" + id, "<x:sheetData>" + rows + "</x:sheetData>");
    links += link(id, "worksheet", "sheets/" + id);
    list += fmt::format("<sheet name='{}' sheetId='1' r:id='{}'/>", name, id);
  }
  parts.emplace_back("xl/workbook.xml", "<workbook>" + list + "</workbook>");
  parts.emplace_back("xl/_rels/workbook.xml.rels", "<links>" + links + "</links>");
  return zipped(parts);
}

}  // namespace swarmsift
