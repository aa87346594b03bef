#include "report/result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/compare_report.hpp"
#include "report/fuzzy_report.hpp"
#include "report/html.hpp"
#include "report/inspect_report.hpp"
#include "report/minimize_report.hpp"
#include "report/reduce_report.hpp"
#include "report/rules_report.hpp"
#include "report/select_report.hpp"
#include "report/study_report.hpp"
#include "report/tune_report.hpp"
#include "report/usage_report.hpp"

namespace swarmsift {
namespace {

struct ResultKind {
  std::string_view command;
  std::string_view study;
  const char* title;
  Describer describe;
};

constexpr std::array<ResultKind, 11> result_kinds{
    {{"select", "", "Feature selection", describe_select},
     {"score", "", "Subset scores", describe_score},
     {"tune", "", "SVM tuning", describe_tune},
     {"reduce", "", "Reduct", describe_reduce},
     {"rules", "", "Rule list", describe_rules},
     {"fuzzy", "", "Fuzzy rules", describe_fuzzy},
     {"minimize", "", "Minimisation", describe_minimize},
     {"inspect", "", "Table", describe_inspect},
     {"study", "scaling", "Scaling study", describe_timings},
     {"study", "straggler", "Straggler study", describe_timings},
     {"study", "compare", "Comparison of algorithms", describe_compare}}};

const ResultKind& kind_of_result(const Json& result) {
  const std::string command = result.at("command");
  const std::string study = result.value("study", "");
  const auto* const kind = std::ranges::find_if(result_kinds, [&](const ResultKind& known) {
    return known.command == command && known.study == study;
  });
  require(kind != result_kinds.end(), "it names a command that this version does not know");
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

bool has_report(const std::string& command) {
  return std::ranges::count(result_kinds, command, &ResultKind::command) > 0;
}

std::string result_text(const Json& result) { return render_text(describe_answer(result)); }

// Saving turns NaN into null, and replaces what is not UTF-8.
std::string result_page(const Json& result) {
  return page_of_saved(Json::parse(to_text(result, -1)));
}

SavedResult open_result(const std::string& text, const std::string& source) {
  Json json = parse_stored(text, source, "result", result_format);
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
