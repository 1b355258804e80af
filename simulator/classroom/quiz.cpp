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
    for (const Store& store : stores) {
      if (store.name == name_ && !store.is_variable) contents = whole_text(store.contents);
    }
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
    if (array == result_.outputs.end() || !is_traceable()) return std::nullopt;
    const std::vector<Snapshot> states = states_of(array->name);
    std::vector<std::size_t> changes;
    for (std::size_t step = 2; step < states.size(); ++step) {
      if (states[step].contents != states[step - 1].contents) changes.push_back(step);
    }
    if (changes.empty()) return std::nullopt;
    const std::size_t step = changes[dice() % changes.size()];
    return question("state", fmt::format("What does `{}` hold after step {}?", array->name, step),
                    states[step].contents,
                    fmt::format("Step {} is on line {}. Before it, `{}` holds {}.", step,
                                states[step].previous_line, array->name, states[step - 1].contents));
  }

  std::optional<Question> ask_model(Dice& /*dice*/) const {
    const bool is_listed = result_.weakest_model <= Model::common;
    return question("model",
                    "Which is the weakest of EREW, CREW and CRCW-common that allows this run? Answer "
                    "\"none\" if none does.",
                    is_listed ? std::string(to_string(result_.weakest_model)) : "none", weaker_model_fault());
  }

  std::optional<Question> ask_cost(Dice& /*dice*/) const {
    std::vector<std::string> lines;
    for (const LineCosts& line : result_.lines) {
      if (line.file != 0) return std::nullopt;  // the paper would not show that line
      if (line.costs.span == 0) continue;
      lines.push_back(fmt::format("line {} takes {} and work {}", line.line, counted(line.costs.span, "step"),
                                  line.costs.work));
    }
    return question("cost", "What are the work and the span of this run, exactly?",
                    fmt::format("work {}, span {}", result_.costs.work, result_.costs.span),
                    fmt::format("In all, {}.", fmt::join(lines, "; ")));
  }

 private:
  // A reader cannot foresee random numbers or arbitrary winners, and `swap` moves a name between arrays.
  bool is_traceable() const {
    return !program_.header().uses_random && result_.weakest_model != Model::arbitrary &&
           program_.sources().front().text.find("swap") == std::string::npos;
  }

  // By the number of steps taken.
  std::vector<Snapshot> states_of(const std::string& array) const {
    std::vector<Snapshot> states;
    for (std::int64_t step = 1; step <= std::min(result_.costs.span, kLatestStep + 1); ++step) {
      run(program_, options_, &states.emplace_back(array, step));
    }
    return states;
  }

  std::string weaker_model_fault() const {
    if (result_.weakest_model == Model::erew)
      return "No two processors are ever at one cell in the same cycle.";
    Options options = options_;
    options.model = std::min(static_cast<Model>(static_cast<int>(result_.weakest_model) - 1), Model::common);
    const Result result = run(program_, options);
    if (result.violations.empty()) return "";
    const Violation& violation = result.violations.front();
    return fmt::format("In step {}, on line {}, {}.", violation.step, violation.diagnostic.line(),
                       violation.diagnostic.message);
  }

  std::string given(bool names_model) const {
    std::vector<std::string> parts;
    for (const Output& parameter : result_.parameters)
      parts.push_back(parameter.name + " = " + excerpt(parameter.data));
    for (const Header::Name& input : program_.header().inputs) {
      parts.push_back(input.name + " = " + whole_text(options_.values.at(input.name)));
    }
    if (program_.header().uses_operator) parts.emplace_back("⊕ = add");
    if (names_model && result_.weakest_model > Model::common)
      parts.push_back(fmt::format("model {}", to_string(result_.model)));
    return fmt::format("{}", fmt::join(parts, ", "));
  }

  Question question(const std::string& kind, std::string text, std::string answer, std::string reason) const {
    return {kind,
            program_.sources().front().text,
            given(kind != "model"),
            options_,
            std::move(text),
            std::move(answer),
            std::move(reason)};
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
  if (auto question = draw_question(kind, unused, plan.loader, dice)) return *question;
  unused = programs_of(plan);
  if (auto question = draw_question(kind, unused, plan.loader, dice)) return *question;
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
  std::string paper = fmt::format(
      "# PRAM quiz, version {}\n\n"
      "Each assignment, and each test of an `if` or `while`, is one step, which the processors of a `parfor` "
      "take\n"
      "together. Loop headers and declarations take none. The span is the number of steps, and the work "
      "counts a\n"
      "step once for each processor that takes it. In a step, each read in the statement's text has a cycle "
      "of its\n"
      "own, and the writes come last. Only processors at one cell in one cycle conflict. Ranges include both "
      "ends,\n"
      "arrays start at index 0 unless declared otherwise, and new cells hold 0.\n",
      quiz.seed);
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
