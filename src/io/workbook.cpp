#include "io/workbook.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "io/cell.hpp"
#include "io/messages.hpp"
#include "io/sheet.hpp"
#include "io/xml.hpp"

namespace swarmsift::reading {
namespace {

struct Link {
  /// Such as "worksheet" or "styles".
  std::string kind;
  std::string part;
};

// The parts that a part refers to, by their ids. The empty name is the archive's own.
std::map<std::string, Link> links_of(ZipArchive& archive, const std::filesystem::path& part) {
  const std::filesystem::path folder = part.parent_path();
  const std::string list = folder / "_rels" / (part.filename().string() + ".rels");
  std::map<std::string, Link> links;
  if (!archive.has(list)) return links;
  read_xml(archive, list, {[&](const Tag& tag) {
             if (tag.name != "Relationship") return;
             const std::string_view type = tag["Type"];
             links[std::string(tag["Id"])] = {
                 std::string(type.substr(type.rfind('/') + 1)),
                 (folder / tag["Target"]).lexically_normal().relative_path()};
           }});
  return links;
}

// Empty if there is none.
std::string part_of_kind(const std::map<std::string, Link>& links, std::string_view kind) {
  const auto found =
      std::ranges::find_if(links, [&](const auto& link) { return link.second.kind == kind; });
  return found == links.end() ? "" : found->second.part;
}

// The formats that need no code, by their numbers in Office Open XML. 46 is a duration.
bool is_built_in_date(std::size_t format) {
  const auto within = [&](std::size_t first, std::size_t last) {
    return format >= first && format <= last;
  };
  return within(14, 22) || within(27, 36) || format == 45 || format == 47 || within(50, 58);
}

bool is_date_code(std::string_view code) {
  const std::string lower = lower_case(code);
  if (lower.starts_with("[h") || lower.starts_with("[m]") || lower.starts_with("[mm]") ||
      lower.starts_with("[s"))
    return false;
  for (std::size_t i = 0; i < lower.size(); ++i) {
    const char c = lower[i];
    if (c == 'd' || c == 'm' || c == 'y' || c == 'h' || c == 's') return true;
    // Literal text, colours and locales.
    if (c == '\\' || c == '_' || c == '*') ++i;
    if (c == '"' || c == '[') i = std::min(lower.find(c == '[' ? ']' : '"', i + 1), lower.size());
  }
  return false;
}

std::vector<bool> read_date_styles(ZipArchive& archive, const std::string& part) {
  std::vector<bool> is_date;
  std::map<std::size_t, bool> own;
  bool in_cell_styles = false;
  const auto on_start = [&](const Tag& tag) {
    const std::size_t format = parse_index(tag["numFmtId"]).value_or(0);
    if (tag.name == "numFmt") own.emplace(format, is_date_code(tag["formatCode"]));
    if (tag.name == "xf" && in_cell_styles)
      is_date.push_back(own.contains(format) ? own[format] : is_built_in_date(format));
    in_cell_styles |= tag.name == "cellXfs";
  };
  const auto on_end = [&](std::string_view name, std::string_view /*text*/) {
    in_cell_styles &= name != "cellXfs";
  };
  read_xml(archive, part, {on_start, on_end});
  return is_date;
}

struct Sheet {
  std::string name;
  std::string part;
  bool is_hidden = false;
};

class Workbook {
 public:
  explicit Workbook(ZipArchive& archive) : archive_(archive) {
    const std::string main = part_of_kind(links_of(archive, ""), "officeDocument");
    const auto links = links_of(archive, main);
    const auto on_start = [&](const Tag& tag) {
      shared_.counts_from_1904 |= tag["date1904"] == "1" || tag["date1904"] == "true";
      if (tag.name != "sheet") return;
      const auto link = links.find(std::string(tag["id"]));
      if (link == links.end() || link->second.kind != "worksheet") return;
      sheets_.push_back({std::string(tag["name"]), link->second.part,
                         !tag["state"].empty() && tag["state"] != "visible"});
    };
    if (main.ends_with(".xml")) read_xml(archive, main, {on_start});
    if (sheets_.empty()) {
      refuse_input(
          "{} is a zip archive, but no .xlsx workbook. Unpack it, or save the sheet as .xlsx or "
          "CSV.",
          archive.name());
    }
    if (const std::string part = part_of_kind(links, "sharedStrings"); archive.has(part))
      shared_.strings = read_shared_strings(archive, part);
    if (const std::string part = part_of_kind(links, "styles"); archive.has(part))
      shared_.is_date_style = read_date_styles(archive, part);
  }

  const SharedParts& shared() const { return shared_; }

  // A workbook's names differ in more than letter case.
  const Sheet& sheet_called(const std::string& text) const {
    NameList names;
    for (const Sheet& sheet : sheets_) {
      if (lower_case(tidy(sheet.name)) == lower_case(tidy(text))) return sheet;
      names.add(sheet.name);
    }
    const std::size_t position = parse_index(text).value_or(0);
    if (position > 0 && position <= sheets_.size()) return sheets_[position - 1];
    // The name may be meant for another of the job's workbooks.
    if (sheets_.size() == 1) return sheets_[0];
    refuse_input("{}: --sheet names {}, but the sheets are {}.", archive_.name(), shown(text),
                 names.text());
  }

  const Sheet& only_table() const {
    if (sheets_.size() == 1) return sheets_[0];
    std::map<Contents, std::vector<const Sheet*>> by_contents;
    for (const Sheet& sheet : sheets_) {
      by_contents[sheet.is_hidden ? Contents::nothing
                                  : sheet_contents(archive_, sheet.part, shared_)]
          .push_back(&sheet);
    }
    const auto& [contents, fullest] = *by_contents.rbegin();
    if (fullest.size() == 1 || contents == Contents::nothing) return *fullest[0];
    NameList names;
    for (const Sheet* sheet : fullest) names.add(sheet->name);
    refuse_input(
        "{} has a table in each of the sheets {}. Choose one with --sheet, or save it alone.",
        archive_.name(), names.text());
  }

 private:
  ZipArchive& archive_;
  std::vector<Sheet> sheets_;
  SharedParts shared_;
};

}  // namespace

SheetText read_workbook(std::string_view bytes, const std::string& sheet,
                        const MemoryBudget& budget) {
  ZipArchive archive(bytes, budget);
  const Workbook workbook(archive);
  const Sheet& chosen = sheet.empty() ? workbook.only_table() : workbook.sheet_called(sheet);
  SheetText text{chosen.name, sheet_as_csv(archive, chosen.part, workbook.shared())};
  if (text.csv.empty())
    refuse_input("{}: the sheet {} is empty.", archive.name(), shown(chosen.name));
  return text;
}

}  // namespace swarmsift::reading
