#include "jobs/result.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "jobs/job.hpp"
#include "jobs/report.hpp"
#include "render/html.hpp"

namespace swarmsift {
namespace {

const JobKind& kind_of_result(const Json& result) {
  const std::string command = result.at("command");
  const JobKind* kind = find_job_kind(
      command == "study" ? "study " + result.at("study").get<std::string>() : command);
  if (kind == nullptr) throw Damaged("it names a command that this version does not know");
  return *kind;
}

Document describe_answer(const Json& result) {
  Document document = kind_of_result(result).describe(result);
  if (result.value("stopped_early", false)) {
    document.insert(document.begin(),
                    Paragraph{{"Stopped early: this is the best result so far."}});
  }
  if (result.contains("workers")) document.emplace_back(describe_usage(result));
  return document;
}

// The notes qualify the headline, so they follow it.
Document describe_result(const Json& result) {
  Document document = describe_answer(result);
  Paragraph notes{{"Notes:"}};
  for (const Json& note : result.value("notes", Json::array())) {
    notes.lines.push_back("  " + note.get<std::string>());
  }
  if (notes.lines.size() > 1) document.insert(document.begin() + 1, notes);
  return document;
}

std::string page_title(const Json& result) {
  std::string title = kind_of_result(result).title;
  const std::string file = result.at("options").value("FILE", "");
  // A comparison has many files, and names them in its table.
  if (file.empty() || !result.contains("data_hash")) return title;
  return title + ": " + file.substr(file.rfind('/') + 1);
}

Grid describe_options(const Json& result) {
  Grid grid{.title = fmt::format("Made by swarmsift {} with these options",
                                 result.at("version").get<std::string>()),
            .header = {"option", "value"}};
  for (const auto& [name, json] : result.at("options").items()) {
    const std::string value = json;
    const bool is_about_output =
        name == "--json" || name == "--result" || name == "--html" || name == "--quiet";
    if (!value.empty() && value != "off" && !is_about_output) grid.rows.push_back({name, value});
  }
  return grid;
}

std::string page_of_saved(const Json& result) {
  return render_html({page_title(result), describe_result(result), describe_options(result)});
}

void refuse_other_files(const Json& json, const std::string& source) {
  if (json.contains("model") && !json.contains("command")) {
    throw InputError(source +
                     ": this is a model, which is for `predict`. `report` takes what a job "
                     "printed with --json.");
  }
  if (json.contains("command") && json["command"] == "predict") {
    throw InputError(source +
                     ": these are predictions, which have no report. `report` takes what a job "
                     "printed with --json.");
  }
}

}  // namespace

// A reader of format 1 takes every score for a share, and every label for a class.
int format_of(const Json& result) {
  const auto is_new = [](const Json& part) {
    return part.value("task", "") == "regression" ||
           (part.contains("metric") && !ScoreFormat(part).is_share());
  };
  const bool has_rows =
      result.contains("study") && result.contains("rows") && result["rows"].is_array();
  return is_new(result) || (has_rows && std::ranges::any_of(result["rows"], is_new)) ? 2 : 1;
}

std::string result_text(const Json& result) { return render_text(describe_answer(result)); }

// Saving turns NaN into null, and replaces what is not UTF-8.
std::string result_page(const Json& result) {
  return page_of_saved(Json::parse(to_text(result, -1)));
}

SavedResult open_result(const std::string& text, const std::string& source) {
  Json json = parse_stored(text, source, "result", newest_result_format);
  refuse_other_files(json, source);
  try {
    SavedResult saved{.text = render_text(describe_result(json)), .page = page_of_saved(json)};
    saved.json = std::move(json);
    return saved;
  } catch (const Json::exception& error) {
    throw damaged_file(source, "result", error);
  } catch (const Damaged& error) {
    throw damaged_file(source, "result", error);
  }
}

}  // namespace swarmsift
