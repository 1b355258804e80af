// The header: parameters and sizes take their values from the options and the data, and the inputs are
// loaded.
#include <fmt/format.h>

#include "simulator/language/emit/emitter.hpp"
#include "simulator/machine/cells.hpp"
#include "simulator/machine/symbols.hpp"
#include "simulator/text/refusal.hpp"
#include "simulator/text/words.hpp"

namespace pram::emit {
namespace {

// The size of a missing input, where a program is only being checked.
constexpr Word kSampleSize = 8;

const Data* given(const Emitter& emitter, const Variable& variable) {
  const auto found = emitter.options.values.find(variable.name);
  return found == emitter.options.values.end() ? nullptr : &found->second;
}

// A list of one serves as a scalar.
Term scalar_of(const Data& data, const Variable& variable) {
  if (data.size() != 1) {
    refuse("input", variable.span,
           fmt::format("`{}` is one value, but is given {}", variable.name, static_cast<Word>(data.size())),
           fmt::format("an array is declared with its bounds, as in `input {}[n]`", variable.name));
  }
  Term term{data.type, {}};
  for (const Scalar leaf : data.type.leaves())
    term.fields.push_back(Ref::constant(machine::canonical(data.words[term.fields.size()], leaf)));
  return term;
}

// One number serves as a list of one, and an empty list as an empty array of any rank.
Word length_of(const Data& data, const Variable& input, std::size_t dimension) {
  if (data.bounds.size() == input.rank) return data.bounds[dimension].length;
  if (data.size() <= 1) return static_cast<Word>(data.size());
  refuse("input", input.span,
         fmt::format("`{}` has {}, but its value has {}", input.name,
                     counted(static_cast<Word>(input.rank), "dimension"), data.bounds.size()),
         fmt::format("write it as --set {}={}", input.name, input.rank == 1 ? "3,1,7" : "[[1,2],[3,4]]"));
}

void require_constants(const Emitter& emitter, const std::vector<Ref>& refs, Span span) {
  if (std::all_of(refs.begin(), refs.end(), [](const Ref& ref) { return ref.is_constant(); })) return;
  if (emitter.builder.failed_fold) throw machine::Fault(*emitter.builder.failed_fold);
  refuse("not-allowed", span, "this cannot be worked out before the run");
}

void record_constant(Emitter& emitter, const Variable& constant) {
  const Term& value = std::get<Term>(emitter.binding(constant).entity);
  require_constants(emitter, value.fields, constant.span);
  Data data{{}, value.type};
  for (const Ref& field : value.fields) data.words.push_back(field.value);
  emitter.executable.parameters.push_back({constant.name, std::move(data)});
}

Term value_of(Emitter& emitter, const checked::Constant& constant) {
  const Variable& variable = *constant.variable;
  const Options& options = emitter.options;
  switch (constant.source) {
    case checked::Constant::Source::option:
      if (const Data* data = given(emitter, variable)) return scalar_of(*data, variable);
      return Term::integer(variable.name == "P" ? *options.processors : *options.size);
    case checked::Constant::Source::default_: return term(emitter, constant.value);
    case checked::Constant::Source::missing_input: return Term::integer(options.size.value_or(kSampleSize));
    case checked::Constant::Source::missing_parameter: break;
  }
  if (emitter.goal == Goal::check) return Term::integer(kSampleSize);
  refuse("input", variable.span, fmt::format("the parameter `{}` has no value", variable.name),
         fmt::format("give it one with --set {0}=..., or a default: `param {0} = 8`", variable.name));
}

void emit_line(Emitter& emitter, const checked::Constant& constant, Span) {
  give(emitter, *constant.variable, value_of(emitter, constant));
  record_constant(emitter, *constant.variable);
}

void emit_line(Emitter& emitter, const checked::Fit& fit, Span span) {
  const Variable& input = *fit.array;
  const Word length = length_of(*given(emitter, input), input, fit.dimension);
  emitter.at(span, Purpose::parameter_length, input.name);
  fit_bounds(emitter, fit, Ref::constant(0), Ref::constant(length));
  if (const std::optional<machine::Fault>& fault = emitter.builder.failed_fold) {
    const char* unit = fit.dimension + 1 < input.rank ? "row" : (fit.dimension == 0 ? "value" : "column");
    refuse("input", span,
           fmt::format("`{}` is given {}, which does not fit its bounds", input.name, counted(length, unit)),
           fault->op == Opcode::same ? fmt::format("they ask for {}", length + fault->b - fault->a) : "");
  }
  for (const Variable* size : {fit.first_name, fit.size}) {
    if (size != nullptr) record_constant(emitter, *size);
  }
}

std::unique_ptr<Data> symbols_like(const Data& data) {
  auto symbols = std::make_unique<Data>(Data{data.bounds, {Scalar::symbol}, std::vector<Word>(data.size())});
  for (std::size_t k = 0; k < data.size(); ++k)
    symbols->words[k] = SymbolTable::operand(static_cast<std::int64_t>(k));
  return symbols;
}

void emit_line(Emitter& emitter, const checked::Input& input, Span span) {
  const Variable& variable = *input.variable;
  const Data* data = given(emitter, variable);
  if (data == nullptr && emitter.runs()) {
    refuse("input", span, fmt::format("the input `{}` has no value", variable.name),
           fmt::format("give it one with --set {}=..., or generate the inputs with -n", variable.name));
  }
  InputShape& shape = emitter.executable.inputs.emplace_back(InputShape{variable.name});
  if (variable.rank == 0)
    return give(emitter, variable, data != nullptr ? scalar_of(*data, variable) : blank(variable));
  const std::vector<Array::Dimension> dimensions = extents(emitter, input);
  for (const Array::Dimension& dimension : dimensions) {
    require_constants(emitter, {dimension.first, dimension.length}, span);
    shape.bounds.push_back({dimension.first.value, dimension.length.value});
  }
  if (input.is_symbolic && emitter.runs())
    data = (emitter.executable.symbolic_input = symbols_like(*data)).get();
  allocate(emitter, input, dimensions, data);
}

void emit_line(Emitter& emitter, const checked::Allocate& outputs, Span span) {
  emit_action(emitter, outputs, span);
}

void find_processor_count(Emitter& emitter) {
  emitter.executable.processors = emitter.options.processors.value_or(0);
  const Variable* param = emitter.program.processor_count;
  if (param == nullptr) return;
  const Term& count = std::get<Term>(emitter.binding(*param).entity);
  Word fault = 0;
  const Word whole = count.is_integer()
                         ? count.ref().value
                         : machine::apply(Opcode::real_to_integer, count.ref().value, 0, fault);
  if (fault != 0 || count.type.is_tuple() || whole < 1)
    refuse("input", param->span, "P is the number of processors, so it must be a whole number, 1 or more");
  emitter.executable.processors = whole;
}

}  // namespace

void emit_header(Emitter& emitter) {
  make_room(emitter, emitter.program.top.scope, true);
  for (const checked::HeaderLine& line : emitter.program.header) {
    emitter.builder.failed_fold.reset();
    emitter.begin(Cost::free, line.span);
    std::visit([&](const auto& action) { emit_line(emitter, action, line.span); }, line.action);
    emitter.builder.flush();
  }
  find_processor_count(emitter);
}

}  // namespace pram::emit
