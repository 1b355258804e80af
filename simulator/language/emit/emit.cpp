#include "simulator/language/emit/emitter.hpp"
#include "simulator/text/refusal.hpp"

namespace pram::emit {
namespace {

void emit_action(Emitter& emitter, const checked::Assert& assertion, Span span) {
  emitter.begin(Cost::free, span);
  const Term holds = truth(emitter, assertion.test);
  emitter.at(assertion.test.span, Purpose::assertion, assertion.why);
  emitter.builder.compute(Opcode::same, holds.ref(), Ref::constant(1));
  emitter.end();
}

void emit_action(Emitter& emitter, const checked::Print& print, Span span) {
  emitter.builder.emit(Opcode::print, {.detail = emit_text(emitter, print.pieces, " ", span)});
}

void emit_outputs(Emitter& emitter) {
  for (std::size_t k = 0; k < emitter.program.outputs.size(); ++k) {
    const Variable& variable = *emitter.program.outputs[k];
    const Binding& binding = emitter.binding(variable);
    machine::View shown = view_of(emitter, binding.entity, variable.type);
    if (binding.cell) shown.address = emitter.builder.operand(*binding.cell);
    emitter.code().outputs.push_back({variable.name, std::move(shown)});
  }
}

void emit_program(Emitter& emitter) {
  const checked::Scope& scope = emitter.program.top.scope;
  emit_header(emitter);
  if (!emitter.runs()) return;
  emitter.builder.emit(Opcode::start);
  with_implied_sync(emitter, scope.spawns, [&] { emit_block(emitter, scope.body); });
  emit_outputs(emitter);
  emitter.builder.emit(Opcode::halt);
  // A routine can add others to the list.
  for (std::size_t k = 0; k < emitter.routines.size(); ++k)
    emit_routine(emitter, Routine(emitter.routines[k]));
}

}  // namespace

Executable emit(const checked::Program& program, const Program& text, const Options& options, Goal goal) {
  Emitter emitter{program, text.sources(), options, goal, options.model.value_or(text.header().model)};
  machine::Code& code = emitter.code();
  code.garbage = options.garbage.value_or(text.header().garbage);
  code.spawns = program.spawns;
  code.forks = program.forks;
  // Crashes and free steps are counted by the one clock.
  code.runs_calls_in_turn = goal == Goal::fast_run && program.forks && !text.header().uses_processors &&
                            options.cost_model != CostModel::scan;
  try {
    emit_program(emitter);
  } catch (const Refusal& refusal) {
    emitter.executable.refusal = refusal.diagnostic;
  } catch (const machine::Fault& fault) {
    emitter.executable.fault = fault;
  }
  emitter.cycles.number(code);
  emitter.executable.code = emitter.builder.finish();
  return std::move(emitter.executable);
}

std::string_view Emitter::text(Span span) const {
  if (span.line == 0 || span.file == checked::kNoFile) return {};
  return std::string_view(sources[span.file].text).substr(span.begin, span.end - span.begin);
}

void Emitter::at(Span span, Purpose purpose, std::string subject) {
  const Span inside = fn_call && span.file != checked::kNoFile ? span : Span{};
  builder.place = {
      fn_call.value_or(span), inside,        activation->procedure->caller, purpose, std::move(subject),
      activation->call,       statement_line};
}

void Emitter::begin(Cost cost, Span span) {
  step = {cost, span};
  at(span);
}

void Emitter::end() {
  at(step.span);
  if (step.cost == Cost::step || !step.shared_reads.empty()) builder.emit(Opcode::end_step);
  builder.flush();
  step = {Cost::free, step.span};
}

void emit_block(Emitter& emitter, const Block& block, bool is_elif) {
  for (const checked::Statement& statement : block) {
    const Override line(emitter.statement_line, is_elif ? emitter.statement_line : statement.span.line);
    emitter.at(statement.span);
    std::visit([&](const auto& action) { emit_action(emitter, action, statement.span); }, statement.action);
  }
}

machine::View view_of(Emitter& emitter, const Entity& entity, const Type& type) {
  Builder& builder = emitter.builder;
  machine::View shown{type};
  if (const Term* value = std::get_if<Term>(&entity)) {
    for (const Ref& field : value->fields) shown.fields.push_back(builder.operand(builder.keep(field)));
    return shown;
  }
  const Array array = kept(emitter, std::get<Array>(entity));
  shown.address = builder.operand(array.base);
  for (const auto& [first, length, stride] : array.dimensions) {
    shown.dimensions.push_back({builder.operand(first), builder.operand(length), builder.operand(stride)});
  }
  return shown;
}

int emit_text(Emitter& emitter, const std::vector<Expr>& pieces, const std::string& separator, Span span) {
  emitter.begin(Cost::free, span);
  std::vector<machine::TextPiece> shown;
  for (const Expr& piece : pieces) {
    if (!shown.empty()) shown.push_back({separator});
    if (piece.kind == Expr::Kind::text) {
      shown.push_back({piece.name});
    } else {
      shown.push_back({"", view_of(emitter, entity(emitter, piece), piece.type)});
    }
  }
  emitter.end();
  emitter.code().texts.push_back(std::move(shown));
  return static_cast<int>(emitter.code().texts.size()) - 1;
}

}  // namespace pram::emit
