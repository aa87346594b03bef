#include "io/xml.hpp"

#include <expat.h>

#include <exception>

#include "io/messages.hpp"

namespace swarmsift::reading {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

struct XmlState {
  XML_Parser parser;
  const XmlHandlers& handlers;
  const std::string& file;
  std::string text;
  std::exception_ptr failure;
};

// An exception must not pass through Expat, which is C.
template <class Action>
void guarded(void* data, Action action) {
  XmlState& state = *static_cast<XmlState*>(data);
  try {
    if (!state.failure) action(state);
  } catch (...) {
    state.failure = std::current_exception();
    XML_StopParser(state.parser, XML_FALSE);
  }
}

void on_start_tag(void* data, const char* name, const char** attributes) {
  guarded(data, [&](XmlState& state) {
    state.text.clear();
    if (state.handlers.on_start) state.handlers.on_start({local_name(name), attributes});
  });
}

void on_end_tag(void* data, const char* name) {
  guarded(data, [&](XmlState& state) {
    if (state.handlers.on_end) state.handlers.on_end(local_name(name), state.text);
    state.text.clear();
  });
}

void on_characters(void* data, const char* text, int size) {
  guarded(data, [&](XmlState& state) {
    if (state.text.append(text, size).size() > max_cell_bytes)
      refuse_input("{}: a cell is past the limit of {}.", state.file, size_text(max_cell_bytes));
  });
}

// No workbook has one, and its entities could grow without bound.
void on_doctype(void* data, const char* /*name*/, const char* /*system*/, const char* /*id*/,
                int /*has_subset*/) {
  XML_StopParser(static_cast<XmlState*>(data)->parser, XML_FALSE);
}

}  // namespace

std::string_view Tag::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == attribute) return pair[1];
  }
  return {};
}

void read_xml(ZipArchive& archive, const std::string& part, const XmlHandlers& handlers) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                       XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  XmlState state{parser.get(), handlers, archive.name()};
  XML_SetUserData(parser.get(), &state);
  XML_SetElementHandler(parser.get(), on_start_tag, on_end_tag);
  XML_SetCharacterDataHandler(parser.get(), on_characters);
  XML_SetStartDoctypeDeclHandler(parser.get(), on_doctype);
  archive.read(part, [&](std::string_view block) {
    const XML_Status status = XML_Parse(parser.get(), block.data(), static_cast<int>(block.size()),
                                        block.empty() ? 1 : 0);
    if (state.failure) std::rethrow_exception(state.failure);
    if (status != XML_STATUS_OK) {
      refuse_input("{}: the workbook is damaged in {}. Save it again, or as CSV.", archive.name(),
                   shown(part));
    }
    return !handlers.is_done || !handlers.is_done();
  });
}

}  // namespace swarmsift::reading
