#include "simulator/classroom/quiz.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <random>
#include <sstream>

#include "programs/embedded.hpp"
#include "simulator/classroom/cases.hpp"
#include "simulator/classroom/text.hpp"
#include "simulator/inputs/data/text.hpp"
#include "simulator/inputs/generate.hpp"
#include "simulator/text/characters.hpp"
#include "simulator/text/words.hpp"

namespace pram {
std::span<const EmbeddedFile> quiz_files();
}

namespace pram::classroom {
namespace {

// The engine's output is the same everywhere; the standard distributions are not, so they are not used.
using Dice = std::mt19937_64;

// Nobody follows more steps than this on paper.
constexpr std::int64_t kLatestStep = 12;

std::string paper_text(const Source& source) {
  std::istringstream lines(plain_text(without_stray_bytes(source.text)));
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    const std::string_view code = inputs::trim(line);
    const bool is_model = inputs::same_letters(code.substr(0, 6), "model ");
    if (!code.empty() && !code.starts_with('#') && !code.starts_with("//") && !is_model) text += line + "\n";
  }
  return text;
}

Result checked(Result result, const Program& program) {
  if (result.status == Status::ok) return result;
  throw ExerciseError(fmt::format("{} cannot serve for a question\n{}", program.sources().front().name,
                                  fault_text(result, program)));
}

// A question must follow from the page.
void require_visible(const Program& program) {
  const char* fault =
      program.sources().size() > 1 ? "the paper would not show what `use` brings in; copy that into the file"
      : program.header().uses_random ? "nobody could foresee what `random` gives; make it an input"
                                     : nullptr;
  if (fault)
    throw ExerciseError(
        fmt::format("{} cannot serve for a question: {}", program.sources().front().name, fault));
}

// `#: vary NAME 2 3 4` gives the values among which a parameter, or the size n, is drawn.
void draw_parameters(const Header& header, Dice& dice, Options& options) {
  options.size = 6 + dice() % 3;
  for (const Note& note : header.notes) {
    std::istringstream words(note.key == "vary" ? note.text : "");
    std::string name;
    std::vector<std::int64_t> values;
    words >> name;
    for (std::int64_t value = 0; words >> value;) values.push_back(value);
    if (values.empty()) continue;
    const std::int64_t value = values[dice() % values.size()];
    if (name == "n") {
      options.size = value;
    } else {
      options.values[name] = Data::scalar(value);
    }
  }
}

// Sees an array as it is before one step.
class Snapshot : public Observer {
 public:
  Snapshot(std::string name, std::int64_t step) : name_(std::move(name)), step_(step) {}

  bool wants_detail(std::int64_t step) override { return step == step_; }
  void on_start(const std::vector<Store>& stores) override { take(stores); }
  void on_step(const StepSummary& summary, const StepDetail* detail) override {
    if (summary.number == step_ - 1) previous_line = summary.line;
    if (detail) take(detail->stores);
  }

  std::string contents;
  int previous_line = 0;

 private:
  void take(const std::vector<Store>& stores) {
    const auto found = std::find_if(stores.begin(), stores.end(), [&](const Store& store) {
      return store.name == name_ && !store.is_variable;
    });
    if (found != stores.end()) contents = whole_text(found->contents);
  }

  std::string name_;
  std::int64_t step_;
};

// One program on one input.
class Setting {
 public:
  Setting(const Source& source, const Loader& loader, Dice& dice)
      : program_({source.name, paper_text(source)}, loader) {
    const Program original(source, loader);
    require_visible(original);
    options_ = {.model = original.header().model,
                .seed = 1 + dice() % 1'000'000,
                .limits = answer_limits(),
                .by_line = true};
    draw_parameters(original.header(), dice, options_);
    checked(generate_inputs(original, options_), original);
    options_ = fitted_to(original, options_);
    checked(run(original, options_), original);
    result_ = checked(run(program_, options_), program_);
  }

  std::optional<Question> ask_state(Dice& dice) const {
    const auto array = std::find_if(result_.outputs.begin(), result_.outputs.end(),
                                    [](const Output& output) { return output.data.bounds.size() == 1; });
    if (array == result_.outputs.end() || !is_traceable(array->name)) return std::nullopt;
    const std::vector<Snapshot> states = states_of(array->name);
    std::vector<std::size_t> changes;
    for (std::size_t step = 2; step < states.size(); ++step) {
      const std::string& before = states[step - 1].contents;
      if (!before.empty() && states[step].contents != before) changes.push_back(step);
    }
    if (changes.empty()) return std::nullopt;
    const std::size_t step = changes[dice() % changes.size()];
    return question("state", fmt::format("What does `{}` hold after step {}?", array->name, step),
                    states[step].contents,
                    fmt::format("Step {} is on line {}. Before it, `{}` holds {}.", step,
                                states[step].previous_line, array->name, states[step - 1].contents));
  }

  // The paper hides the program's own model, so each of the three is tried afresh. Its own could combine
  // equal writes into another value, although CRCW-common allows them.
  std::optional<Question> ask_model(Dice& /*dice*/) const {
    std::string answer = "none", reason = "No two processors are ever at one cell in the same cycle.";
    Options options = options_;
    for (const Model model : {Model::erew, Model::crew, Model::common}) {
      options.model = model;
      const Result result = run(program_, options);
      if (result.status == Status::ok) {
        answer = to_string(model);
        break;
      }
      if (result.status != Status::violation) return std::nullopt;
      const Violation& violation = result.violations.front();
      reason = fmt::format("In step {}, on line {}, {}.", violation.step, violation.diagnostic.line(),
                           violation.diagnostic.message);
    }
    return question("model",
                    "Which is the weakest of EREW, CREW and CRCW-common that allows this run? Answer "
                    "\"none\" if none does.",
                    answer, reason);
  }

  std::optional<Question> ask_cost(Dice& /*dice*/) const {
    if (result_.weakest_model == Model::arbitrary) return std::nullopt;  // the winners may steer the run
    std::vector<std::string> lines;
    for (const LineCosts& line : result_.lines) {
      if (line.costs.span == 0) continue;
      lines.push_back(fmt::format("line {} takes {} and work {}", line.line, counted(line.costs.span, "step"),
                                  line.costs.work));
    }
    return question("cost", "What are the work and the span of this run, exactly?",
                    fmt::format("work {}, span {}", result_.costs.work, result_.costs.span),
                    fmt::format("In all, {}.", fmt::join(lines, "; ")));
  }

 private:
  // A reader cannot foresee arbitrary winners. `swap` moves a name between arrays, and a procedure may have
  // an array of the same name before the top level makes its own.
  bool is_traceable(const std::string& array) const {
    const Header& header = program_.header();
    const Header::Name* output = find_name(header.outputs, array);
    const bool is_there_first = find_name(header.inputs, array) || (output && output->rank > 0);
    return result_.weakest_model != Model::arbitrary && !header.uses_swap &&
           (is_there_first || !header.uses_calls);
  }

  // By the number of steps taken.
  std::vector<Snapshot> states_of(const std::string& array) const {
    std::vector<Snapshot> states;
    for (std::int64_t step = 1; step <= std::min(result_.costs.span, kLatestStep + 1); ++step) {
      run(program_, options_, &states.emplace_back(array, step));
    }
    return states;
  }

  std::string given(bool names_model) const {
    std::vector<std::string> parts;
    parts.reserve(result_.parameters.size());
    for (const Output& parameter : result_.parameters)
      parts.push_back(parameter.name + " = " + excerpt(parameter.data));
    for (const Header::Name& input : program_.header().inputs) {
      parts.push_back(input.name + " = " + whole_text(options_.values.at(input.name)));
    }
    if (program_.header().uses_operator) parts.emplace_back("⊕ = add");
    if (program_.header().uses_processors && !find_name(program_.header().params, "P"))
      parts.push_back(fmt::format("P = {}", result_.processors));
    if (names_model) parts.push_back(fmt::format("model {}", to_string(result_.model)));
    return fmt::format("{}", fmt::join(parts, ", "));
  }

  Question question(const std::string& kind, std::string text, std::string answer, std::string reason) const {
    const bool names_model = kind != "model" && result_.weakest_model > Model::common;
    return {kind,
            program_.sources().front().text,
            given(names_model),
            options_,
            std::move(text),
            std::move(answer),
            std::move(reason),
            rules_for(program_, names_model)};
  }

  Program program_;
  Options options_;
  Result result_;
};

struct Kind {
  std::string_view name;
  std::optional<Question> (Setting::*ask)(Dice&) const;
};
constexpr std::array<Kind, 3> kKinds = {
    {{"state", &Setting::ask_state}, {"model", &Setting::ask_model}, {"cost", &Setting::ask_cost}}};

// `#: ask state cost` limits the questions that a program serves for.
bool suits(const Source& source, const Loader& loader, const std::string& kind) {
  const Program program(source, loader);
  const std::vector<Note>& notes = program.header().notes;
  return std::none_of(notes.begin(), notes.end(), [&](const Note& note) {
    return note.key == "ask" && note.text.find(kind) == std::string::npos;
  });
}

std::vector<Source> programs_of(const QuizPlan& plan) {
  if (!plan.programs.empty()) return plan.programs;
  std::vector<Source> programs;
  for (const EmbeddedFile& file : quiz_files())
    programs.push_back({std::string(file.name), std::string(file.text)});
  return programs;
}

// The program that serves leaves `unused`, so that none returns before it has to.
std::optional<Question> draw_question(const std::string& kind, std::vector<Source>& unused,
                                      const Loader& loader, Dice& dice) {
  const auto found =
      std::find_if(kKinds.begin(), kKinds.end(), [&](const Kind& each) { return each.name == kind; });
  for (std::size_t left = unused.size(); left > 1; --left) std::swap(unused[left - 1], unused[dice() % left]);
  for (auto source = unused.begin(); found != kKinds.end() && source != unused.end(); ++source) {
    if (!suits(*source, loader, kind)) continue;
    if (auto question = (Setting(*source, loader, dice).*found->ask)(dice)) {
      unused.erase(source);
      return question;
    }
  }
  return std::nullopt;
}

Question next_question(const std::string& kind, std::vector<Source>& unused, const QuizPlan& plan,
                       Dice& dice) {
  constexpr int kDraws = 10;  // on some inputs, no step changes an array
  for (int draw = 0; draw < kDraws; ++draw) {
    if (auto question = draw_question(kind, unused, plan.loader, dice)) return *question;
    unused = programs_of(plan);
  }
  throw ExerciseError(
      fmt::format("none of the programs suits a `{}` question; --kind picks the kinds to ask", kind));
}

// Indented code has no fence that a program's own text could close.
std::string listing(const std::string& program) {
  std::istringstream lines(program);
  std::string text;
  int number = 0;
  for (std::string line; std::getline(lines, line);) text += fmt::format("    {:>2}  {}\n", ++number, line);
  return text;
}

}  // namespace

std::vector<std::string> question_kinds() {
  std::vector<std::string> names;
  names.reserve(kKinds.size());
  for (const Kind& kind : kKinds) names.emplace_back(kind.name);
  return names;
}

Quiz make_quiz(const QuizPlan& plan) {
  Dice dice(plan.seed);
  std::vector<Source> unused;
  const std::vector<std::string> asked = plan.kinds.empty() ? question_kinds() : plan.kinds;
  Quiz quiz{plan.seed, {}};
  for (std::int64_t k = 0; k < plan.count; ++k) {
    quiz.questions.push_back(next_question(asked[k % asked.size()], unused, plan, dice));
  }
  return quiz;
}

std::string question_paper(const Quiz& quiz) {
  std::set<Rule> rules;
  for (const Question& question : quiz.questions) rules.insert(question.rules.begin(), question.rules.end());
  std::string paper = fmt::format("# PRAM quiz, version {}\n{}", quiz.seed, rules_text(rules));
  int number = 0;
  for (const Question& question : quiz.questions) {
    paper += fmt::format("\n## Question {}\n\n{}\nThe program runs with `{}`.\n\n{}\n", ++number,
                         listing(question.program), question.given, question.question);
  }
  return paper;
}

std::string answer_key(const Quiz& quiz) {
  std::string key = fmt::format("# Answer key, version {}\n\n", quiz.seed);
  int number = 0;
  for (const Question& question : quiz.questions) {
    key += fmt::format("{}. **{}**. {}\n", ++number, question.answer, question.reason);
  }
  return key;
}

}  // namespace pram::classroom
