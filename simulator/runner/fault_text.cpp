#include "simulator/runner/fault_text.hpp"

#include <fmt/format.h>

#include "simulator/machine/cells.hpp"
#include "simulator/text/words.hpp"

namespace pram {
namespace {

using machine::Fault;
using machine::Opcode;
using machine::Place;
using machine::Purpose;

std::string operand_text(Word word, Opcode op) {
  return to_string(machine::decode({info_of(op).operands}, &word, 1, nullptr));
}

// The operation with its operands' values, such as "3 / 2".
std::string operation(const Fault& fault) {
  return fmt::format(fmt::runtime(info_of(fault.op).notation), operand_text(fault.a, fault.op),
                     operand_text(fault.b, fault.op));
}

Diagnostic say(const char* code, std::string message, std::string help = {}) {
  return {.code = code, .message = std::move(message), .help = std::move(help)};
}

Diagnostic out_of_bounds(const Fault& fault, const Place& place) {
  const Word index = machine::plus(fault.a, fault.first), last = fault.first + fault.b - 1;
  if (fault.b == 0)
    return say("out-of-bounds",
               fmt::format("the index {} is outside `{}`, which is empty", index, place.subject));
  std::string help;
  if (index == last + 1 && fault.first == 0) {
    help = fmt::format(
        "`{0}[n]` is numbered from 0 to n - 1, and ranges include both ends; for 1 to n, declare `{0}[1..n]`",
        place.subject);
  } else if (index == -1) {
    help = "-1 is also `nil`; guard this with an `if`, so that it is skipped where there is no such cell";
  } else {
    help = "narrow the range, or guard this with an `if`, so that it is skipped where there is no such cell";
  }
  return say("out-of-bounds",
             fmt::format("the index {} is outside `{}[{}..{}]`", index, place.subject, fault.first, last),
             help);
}

Diagnostic failed_check(const Fault& fault, const Place& place, const std::string& text) {
  switch (place.purpose) {
    case Purpose::index: return out_of_bounds(fault, place);
    case Purpose::assertion:
      return say("assertion",
                 place.subject.empty() ? fmt::format("the assertion `{}` is false", text) : place.subject);
    case Purpose::size:
      return say("domain", fmt::format("`{}` cannot have {} cells", place.subject, fault.b),
                 "a size is 0 or more");
    case Purpose::slice_lengths:
      return say(
          "length-mismatch",
          fmt::format("`{}` has {}, and `{}` has {}", place.subject, counted(fault.b, "cell"), text, fault.a),
          "the slices of one assignment must be equally long; a range includes both of its ends");
    default:
      return say("length-mismatch",
                 fmt::format("the array given for `{}` has {} too {}", place.subject,
                             counted(std::abs(machine::minus(fault.a, fault.b)), "cell"),
                             fault.a > fault.b ? "many" : "few"),
                 "a name that stands in the bounds twice asks for equal lengths");
  }
}

Diagnostic not_whole(const Fault& fault, const Place& place, const std::string& text) {
  static const std::map<Purpose, const char*> users{
      {Purpose::index, "an index"},
      {Purpose::bound, "a bound"},
      {Purpose::size, "a size"},
      {Purpose::integer_operand, "an operand of an integer operator"}};
  if (place.purpose == Purpose::parameter_length) {
    return say(
        "length-mismatch",
        fmt::format("the array given for `{}` has a length that its bounds cannot have", place.subject));
  }
  const auto user = users.find(place.purpose);
  const std::string value = operation(fault);
  std::string message = fmt::format("`{}` is {}, and {} must be a whole number", text, value,
                                    user == users.end() ? "this" : user->second);
  if (value == "inf" || value == "-inf") return say("not-whole", message);
  return say("not-whole", message,
             fmt::format("round it with `floor({0})` or `ceil({0})`{1}", text,
                         fault.op == Opcode::div_exact ? ", or use `div` for `/`" : ""));
}

Diagnostic outside_domain(const Fault& fault) {
  if (fault.op == Opcode::trips) return say("domain", "this range goes `by 0`, so it would never end");
  if (fault.op == Opcode::draw)
    return say("domain", "`random` is given an empty range", "its first argument must not exceed its second");
  if (fault.op == Opcode::power) {
    return say("domain", fmt::format("{} is not an integer", operation(fault)),
               "an integer's exponent is 0 or more; for a fraction, use a real base such as 2.0");
  }
  return say("domain", fmt::format("{} has no value", operation(fault)));
}

Diagnostic overflowed(const Fault& fault) {
  if (fault.op == Opcode::to_real || fault.op == Opcode::extended_to_real) {
    return say("overflow", fmt::format("{} would lose digits on becoming a real number", fault.a),
               "reals hold integers exactly only up to 2^53; `div` divides integers without leaving them");
  }
  if (fault.op == Opcode::to_symbol) {
    return say("overflow", fmt::format("{} is too large to stand in for a symbolic value", fault.a),
               "write `identity` for the operator's identity");
  }
  if (fault.op == Opcode::trips) return say("overflow", "this range has more values than fit in 64 bits");
  return say("overflow", fmt::format("{} does not fit in 64 bits", operation(fault)),
             info_of(fault.op).operands == Scalar::real
                 ? ""
                 : "work modulo a prime, as in `(a * b) mod 1000000007`, or use smaller inputs");
}

Diagnostic by_kind(const Fault& fault, const Place& place, const std::string& text) {
  switch (fault.kind) {
    case machine::refused: return failed_check(fault, place, text);
    case machine::not_whole: return not_whole(fault, place, text);
    case machine::domain: return outside_domain(fault);
    case machine::division_by_zero:
      return say("division-by-zero", fmt::format("{} divides by zero", operation(fault)),
                 "guard it, as in `if d != 0 then x / d else 0`");
    default: return overflowed(fault);
  }
}

}  // namespace

std::vector<Label> labels_of(const Place& place, std::string text) {
  std::vector<Label> labels;
  if (place.span.line != 0) labels.push_back({place.span, std::move(text)});
  if (place.inside.line != 0) labels.push_back({place.inside, "in this part of the fn"});
  if (place.span.file != 0 && place.caller.line != 0) labels.push_back({place.caller, "during this call"});
  return labels;
}

Diagnostic explain_fault(const Fault& fault, const machine::Code& code, const Modules& modules) {
  const Place& place = code.places[fault.place];
  Diagnostic diagnostic =
      by_kind(fault, place, modules.text(place.inside.line != 0 ? place.inside : place.span));
  diagnostic.labels = labels_of(place, fault.processor.empty() ? "" : "for " + fault.processor);
  if (place.span.file == 0 && place.caller.line != 0 && place.caller.line != place.span.line) {
    diagnostic.labels.push_back({place.caller, "during this call"});
  }
  if (fault.step > 0) diagnostic.moment = fmt::format("step {}", fault.step);
  return diagnostic;
}

}  // namespace pram
