// Every JSON form of the classroom, in one file because the library is slow to compile.
#include <nlohmann/json.hpp>

#include "simulator/classroom/quiz.hpp"
#include "simulator/classroom/text.hpp"
#include "simulator/classroom/verdict.hpp"
#include "simulator/classroom/verify.hpp"
#include "simulator/inputs/option_text.hpp"
#include "simulator/report/result_json.hpp"
#include "simulator/request/option_table.hpp"

namespace pram::classroom {
namespace {

Json options_json(const Options& options) {
  Json json = {{"set", Json::object()}, {"memory", "zero"}, {"seed", std::to_string(options.seed)}};
  for (const auto& value : options.values) json["set"][value.first] = typed_text(value.second);
  for (const request::GivenOption& option : request::given_options(request_of(options))) {
    const std::string_view name = option.entry->name;
    Json& value = json[replaced(name.substr(name.find_first_not_of('-')), "-", "_")] = option.text;
    if (name == "--fail") value = inputs::split(option.text, ',');
    if (option.entry->placeholder.empty()) value = true;
  }
  return json;
}

Json finding_json(const Verdict& verdict, Criterion criterion) {
  const Finding& finding = verdict.findings[criterion];
  Json json = {{"passed", finding.outcome == Outcome::passed},
               {"status", outcome_name(finding.outcome)},
               {"points", verdict.earned[criterion]},
               {"max_points", verdict.available[criterion]},
               {"summary", finding.summary},
               {"details", finding.details}};
  if (!finding.example) return json;
  json["example"] = {{"size", finding.example->size},
                     {"description", finding.example->description},
                     {"command", view_command(verdict, criterion)},
                     {"options", options_json(finding.example->options)}};
  return json;
}

// A criterion that the exercise does not ask for would show as a test worth nothing.
bool is_listed(const Verdict& verdict, Criterion criterion) {
  return verdict.available[criterion] > 0 || verdict.findings[criterion].outcome != Outcome::not_judged;
}

std::string overall_text(const Verdict& verdict) {
  return verdict.passed ? "The answer passes.\n" : "The answer does not pass.\n" + score_note(verdict);
}

}  // namespace

std::string to_json(const Exercise& exercise) {
  return dump({{"name", exercise.name},
               {"title", exercise.title},
               {"rules", describe_rules(exercise)},
               {"model", to_string(exercise.model)},
               {"memory", exercise.garbage ? "garbage" : "zero"},
               {"work", exercise.work},
               {"span", exercise.span},
               {"allow", exercise.allowed},
               {"statement", exercise.statement},
               {"starter", exercise.starter},
               {"hints", exercise.hints}});
}

std::string to_json(const Verdict& verdict) {
  Json findings = Json::object();
  for (const Criterion criterion : kCriteria) {
    findings[std::string(kCriterionNames[criterion])] = finding_json(verdict, criterion);
  }
  return dump({{"exercise", verdict.exercise},
               {"file", verdict.file},
               {"passed", verdict.passed},
               {"score", verdict.score},
               {"max_score", verdict.max_score},
               {"runs", verdict.runs},
               {"verdicts", findings}});
}

std::string to_gradescope(const Verdict& verdict) {
  Json tests = Json::array();
  for (const Criterion criterion : kCriteria) {
    if (!is_listed(verdict, criterion)) continue;
    const Finding& finding = verdict.findings[criterion];
    tests.push_back({{"name", kCriterionNames[criterion]},
                     {"score", verdict.earned[criterion]},
                     {"max_score", verdict.available[criterion]},
                     {"status", finding.outcome == Outcome::passed ? "passed" : "failed"},
                     {"output", finding.summary + "\n" + explain(verdict, criterion)},
                     {"visibility", "visible"}});
  }
  // "text" keeps a student's own words, which the messages quote, from being read as HTML.
  return dump({{"score", verdict.score},
               {"output", overall_text(verdict)},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"tests", tests}});
}

std::string to_prairielearn(const Verdict& verdict) {
  if (!verdict.is_program) {
    return dump({{"gradable", false},
                 {"format_errors", Json::array({"The submission could not be run."})},
                 {"output", to_text(verdict)}});
  }
  Json tests = Json::array();
  for (const Criterion criterion : kCriteria) {
    if (!is_listed(verdict, criterion)) continue;
    tests.push_back({{"name", kCriterionNames[criterion]},
                     {"points", verdict.earned[criterion]},
                     {"max_points", verdict.available[criterion]},
                     {"message", outcome_name(verdict.findings[criterion].outcome)},
                     {"output", verdict.findings[criterion].summary + "\n" + explain(verdict, criterion)}});
  }
  const double score =
      verdict.max_score > 0 ? verdict.score / verdict.max_score : (verdict.passed ? 1.0 : 0.0);
  return dump({{"gradable", true}, {"score", score}, {"message", overall_text(verdict)}, {"tests", tests}});
}

std::string to_json(const Verification& verification) {
  Json tests = Json::array();
  for (const Verification::Test& test : verification.tests) {
    tests.push_back(
        {{"file", test.file}, {"passed", test.passed}, {"summary", test.summary}, {"details", test.details}});
  }
  return dump({{"exercise", verification.exercise}, {"passed", verification.passed()}, {"tests", tests}});
}

std::string to_json(const Quiz& quiz) {
  Json questions = Json::array();
  for (const Question& question : quiz.questions) {
    questions.push_back({{"kind", question.kind},
                         {"program", question.program},
                         {"given", question.given},
                         {"options", options_json(question.options)},
                         {"question", question.question},
                         {"answer", question.answer},
                         {"reason", question.reason}});
  }
  return dump({{"seed", quiz.seed}, {"questions", questions}});
}

std::string json_object(const JsonFields& texts, const JsonFields& values) {
  std::string fields;
  for (const auto& field : texts) fields += "," + dump(field.first) + ":" + dump(field.second);
  for (const auto& field : values) fields += "," + dump(field.first) + ":" + field.second;
  return "{" + fields.erase(0, 1) + "}";
}

}  // namespace pram::classroom
