#include "cli/table_options.hpp"

#include <algorithm>

#include "cli/session.hpp"

namespace swarmsift {
namespace {

template <class Value>
using Spellings = std::vector<std::pair<std::string, Value>>;

// An option that takes one of a few words. The help lists the first word for each value.
template <class Value>
void declare_spelled(Options& options, const std::string& name, Value& value,
                     const Spellings<Value>& spellings, std::string help) {
  const auto word_for = [spellings](const Value& wanted) {
    return std::find_if(spellings.begin(), spellings.end(),
                        [&](const auto& spelling) { return spelling.second == wanted; })
        ->first;
  };
  Option option{.name = name, .help = std::move(help)};
  std::vector<std::string> words;
  for (const auto& [word, meant] : spellings) {
    if (word == word_for(meant)) option.placeholder += (words.empty() ? "" : "|") + word;
    words.push_back(word);
  }
  option.set = [=, &value](const std::string& text) {
    value = spellings[parse_word(name, text, words)].second;
  };
  option.get = [=, &value] { return word_for(value); };
  options.add(std::move(option));
}

// A checkpoint is tied to the table's contents, so the form of the file need not match.
void declare_file_form(Options& options, ReadOptions& read) {
  options.section("File form (found from the file unless given)", false);
  declare_spelled(options, "--format", read.format,
                  {{"auto", FileFormat::detect},
                   {"delimited", FileFormat::delimited},
                   {"arff", FileFormat::arff},
                   {"libsvm", FileFormat::libsvm},
                   {"csv", FileFormat::delimited},
                   {"keel", FileFormat::arff}},
                  "The kind of file; KEEL counts as arff");
  declare_spelled(options, "--separator", read.separator,
                  {{"auto", std::nullopt},
                   {"comma", ','},
                   {"semicolon", ';'},
                   {"tab", '\t'},
                   {"bar", '|'},
                   {"colon", ':'},
                   {"space", ' '},
                   {",", ','},
                   {";", ';'},
                   {"\\t", '\t'},
                   {"|", '|'},
                   {":", ':'}},
                  "What stands between cells");
  declare_spelled(options, "--decimal", read.decimal_mark,
                  {{"auto", std::nullopt}, {"point", '.'}, {"comma", ','}, {".", '.'}, {",", ','}},
                  "The decimal mark");
  declare_spelled(options, "--header", read.header,
                  {{"auto", std::nullopt}, {"yes", true}, {"no", false}},
                  "Whether the first row holds names");
  options.number("--skip-lines", read.skip_lines, {}, "The number of lines above the table");
  options.text("--sheet", "NAME", read.sheet, "A workbook's sheet, by name or position");
  options.text("--encoding", "NAME", read.encoding,
               "The character set, such as windows-1251 or utf-16le");
}

}  // namespace

void TableOptions::declare(Options& options, Use use) {
  options.section("Table");
  options.text("--label", "COLUMN", options_.label, "The column to predict, by name or position");
  options.list("--ignore", options_.ignore, "Columns to leave out");
  options.list("--categorical", options_.categorical,
               "Columns whose numbers are categories, or all");
  options.list("--keep", options_.keep,
               "Columns to keep although they look like ids, dates or free text");
  options.list("--missing", options_.missing, "More marks of a missing cell, such as ND or -999");
  options.flag("--transpose", options_.transpose, "Samples are in columns, and features in lines");
  options.input_file("--labels", options_.labels_file,
                     "A second file with the label and groups, joined by sample name");
  if (use == Use::any_task)
    options.choice("--task", options_.task,
                   "Whether the label is classes or a number; auto tells from its values");
  if (use != Use::predicting) {
    options.text("--weights", "COLUMN", options_.weights,
                 "What each row counts for, in learning and in every score");
    options.text("--time", "COLUMN", options_.time,
                 "Numbers or dates; every split trains on earlier rows than it tests");
    options.text("--positive", "CLASS", options_.positive,
                 "Of two classes, the one to detect; without it 1, yes or true, else the rarer");
  }
  declare_file_form(options, options_);
}

ReadOptions TableOptions::reading(const std::vector<std::string>& set_aside,
                                  Session& session) const {
  ReadOptions options = options_;
  for (const std::string& name : set_aside) {
    auto& names = options.set_aside;
    if (!name.empty() && std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
  }
  options.on_note = [&session](const std::string& text) { session.note(text); };
  return options;
}

Table TableOptions::read(const std::string& path, const std::vector<std::string>& set_aside,
                         Session& session) const {
  return read_table(path, reading(set_aside, session));
}

Table TableOptions::read_as(const std::string& path, const Schema& schema,
                            const std::vector<std::string>& set_aside, Session& session) const {
  return read_table_as(path, schema, reading(set_aside, session));
}

}  // namespace swarmsift
