// The playground's way into the simulator: a question in JSON, and an answer in JSON.
// playground/protocol.ts gives their shapes.
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "programs/library.hpp"
#include "simulator/classroom/checker.hpp"
#include "simulator/inputs/notation.hpp"
#include "simulator/report/result_json.hpp"
#include "simulator/request/option_table.hpp"
#include "simulator/trace/capture.hpp"

extern "C" void report_progress(double step, double work);  // in imports.js

namespace pram::viz {
namespace {

// A page has 2 GiB of memory in all.
constexpr Limits kLimits{.cells = 50'000'000, .processors = 20'000'000, .live_calls = 1'000'000};
constexpr std::int64_t kTraceMebibytes = 16;

// They stay until the next question, for the page to copy.
std::string last_answer, last_trace;

Source source_of(const Json& question) { return {question.at("name"), question.at("text")}; }

// The program's example, as the texts of the page's fields.
Json example_fields(const Header& header) {
  request::Request example;
  request::set_options(example, note_text(header, "example"));
  Json fields = Json::object();
  for (const auto& setting : example.settings) fields[setting.first] = setting.second;
  for (const request::GivenOption& option : request::given_options(example)) {
    const std::string name(option.entry->name);
    if (name == "-n" || name == "-P" || name == "--present" || name == "--op" || name == "--fail")
      fields[name] = option.text;
  }
  return fields;
}

Json library_entry(const std::string& name) {
  const Program program(*library_source(name), library_loader());
  return {{"name", name},
          {"text", program.sources().front().text},
          {"topic", note_text(program.header(), "topic")},
          {"fields", example_fields(program.header())}};
}

Json catalogue() {
  Json answer{{"topics", library_topics()}, {"operators", operator_names()}};
  for (const std::string& name : library_names()) answer["programs"].push_back(library_entry(name));
  for (const auto& exercise : classroom::builtin_exercises()) {
    answer["exercises"].push_back(Json::parse(classroom::to_json(exercise)));
  }
  return answer;
}

Json names_json(const std::vector<Header::Name>& names) {
  Json list = Json::array();
  for (const Header::Name& name : names) list.push_back({{"name", name.name}, {"rank", name.rank}});
  return list;
}

Json header_json(const Header& header) {
  return {{"model", to_string(header.model)},
          {"inputs", names_json(header.inputs)},
          {"params", names_json(header.params)},
          {"usesOperator", header.uses_operator},
          {"usesProcessors", header.uses_processors}};
}

// A fault inside a used file is marked where the program's own text leads to it.
Json mark_json(const Diagnostic& fault) {
  Span span;
  for (const Label& label : fault.labels) {
    if (span.line == 0 && label.span.file == 0) span = label.span;
  }
  return {
      {"begin", span.begin}, {"end", span.end}, {"message", full_message(fault)}, {"help", full_help(fault)}};
}

Json marks_json(const Result& result) {
  Json marks = Json::array();
  for (const Violation& violation : result.violations) marks.push_back(mark_json(violation.diagnostic));
  for (const Diagnostic& fault : result.errors) {
    if (fault.line() > 0) marks.push_back(mark_json(fault));
  }
  return marks;
}

request::Request request_of(const Json& question) {
  request::Request request;
  request.options.limits = kLimits;
  for (const Json& option : question.at("options")) request::set_option(request, option.at(0), option.at(1));
  request::set_options(request, question.at("line"));
  return request;
}

// The types of the inputs decide whether a program is right, so those that can be had are used.
Options options_for_checking(const Program& program, const Json& question) {
  try {
    return request::read_options(program, request_of(question));
  } catch (const Refusal&) {
    return {};
  }
}

Json inspect(const Json& question) {
  const Program program(source_of(question), library_loader());
  if (!program.errors().empty()) return {{"marks", marks_json({.errors = program.errors()})}};
  return {{"marks", marks_json({.errors = check(program, options_for_checking(program, question))})},
          {"header", header_json(program.header())}};
}

// The result stays text, since JavaScript would round its integers.
Json outcome(const Result& result, const std::vector<Source>& sources) {
  std::ostringstream text;
  write_result(text, result, sources);
  Json messages = Json::array();
  for (const Diagnostic& fault : result.errors) messages.push_back(render(fault, sources));
  return {{"result", text.str()}, {"messages", messages}, {"marks", marks_json(result)}};
}

Json run_program(const Json& question) {
  const Program program(source_of(question), library_loader());
  if (!program.errors().empty()) return outcome(run(program, {}), program.sources());
  Options options = request::prepare_run(program, request_of(question), library_loader());
  options.progress = [](const Progress& progress) {
    report_progress(static_cast<double>(progress.step), static_cast<double>(progress.work));
  };
  trace::Settings settings{.window = trace::parse_window(question.at("steps").get<std::string>()),
                           .mebibytes = kTraceMebibytes};
  trace::Capture captured = trace::capture(program, options, settings);
  if (!trace::was_refused(captured.result)) last_trace = std::move(captured.trace);
  return outcome(captured.result, program.sources());
}

// A checker is kept, because it remembers its inputs and their right outputs.
Json check_answer(const Json& question) {
  static std::map<std::string, classroom::Checker> checkers;
  const std::string name = question.at("exercise");
  const classroom::Exercise* exercise = classroom::find_builtin_exercise(name);
  if (!exercise) throw std::invalid_argument("there is no exercise called " + name);
  const classroom::Checker& checker = checkers.try_emplace(name, *exercise).first->second;
  return Json::parse(classroom::to_json(checker.check(source_of(question))));
}

Json answer(const Json& question) {
  const std::string kind = question.at("kind");
  try {
    if (kind == "catalogue") return catalogue();
    if (kind == "inspect") return inspect(question);
    return kind == "check" ? check_answer(question) : run_program(question);
  } catch (const Refusal& refusal) {
    return outcome(request::refused_result(refusal), {});
  } catch (const request::FailedRun& run) {
    return outcome(run.result, run.sources);
  }
}

Json answer_or_failure(const char* question) {
  try {
    return {{"answer", answer(Json::parse(question))}};
  } catch (const std::bad_alloc&) {
    return {{"failure", "the page ran out of memory; try a smaller input"}};
  } catch (const std::exception& fault) {
    return {{"failure", fault.what()}};
  }
}

}  // namespace

extern "C" const char* pram_ask(const char* question) {
  last_trace.clear();
  last_answer = dump(answer_or_failure(question));
  return last_answer.c_str();
}

// Empty unless the last question ran a program.
extern "C" const char* pram_trace() { return last_trace.c_str(); }

}  // namespace pram::viz
