// Questions for paper, whose answers come from running the programs.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "pram/simulator.hpp"
#include "simulator/classroom/paper_rules.hpp"

namespace pram::classroom {

struct Question {
  std::string kind;     // "state", "model" or "cost"
  std::string program;  // with no comment or `model` line, which could give the answer away
  std::string given;    // "n = 4, A = [3, 1, 7, 0]"
  Options options;      // they repeat the run
  std::string question, answer, reason;
  std::set<Rule> rules;  // those that it needs, beyond the common ones
};

struct Quiz {
  std::uint64_t seed = 1;
  std::vector<Question> questions;
};

struct QuizPlan {
  std::uint64_t seed = 1;
  std::int64_t count = 6;
  std::vector<std::string> kinds;  // they take turns; none means all
  std::vector<Source> programs;    // none means those of programs/quiz
  Loader loader;
};

std::vector<std::string> question_kinds();

// The same plan gives the same quiz on every machine. Throws ExerciseError if a program fails, or if none
// suits a kind of question.
Quiz make_quiz(const QuizPlan& plan);

// In Markdown.
std::string question_paper(const Quiz& quiz);
std::string answer_key(const Quiz& quiz);

// {"seed", "questions": [{"kind", "program", "given", "options", "question", "answer", "reason"}]}
std::string to_json(const Quiz& quiz);

}  // namespace pram::classroom
