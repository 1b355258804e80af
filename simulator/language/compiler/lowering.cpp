#include "simulator/language/compiler/lowering.hpp"

#include <fmt/format.h>

namespace pram::compiler {
namespace {

// Calls are expanded in place, so these bound the program as it is with every call written out.
constexpr int kMostDepth = 1200;
constexpr std::int64_t kMostExpressions = 1'000'000;
constexpr std::size_t kMostErrors = 20;
constexpr int kMostPasses = 1000;

bool has_limit(const Compilation& compilation) {
  return !compilation.errors.empty() && compilation.errors[0].code == "limit";
}

}  // namespace

Compilation compile(const Modules& modules, const Options& options, Goal goal) {
  if (!modules.errors.empty()) return {.errors = modules.errors};
  try {
    const RunOperator op(modules, options);
    Knowledge knowledge;
    for (int pass = 0; pass < kMostPasses; ++pass) {
      knowledge.has_grown = false;
      Compilation compilation = Lowering(modules, options, goal, op, knowledge).run();
      if (!knowledge.has_grown || has_limit(compilation) || goal == Goal::shapes) return compilation;
    }
    refuse("limit", {},
           fmt::format("this program's types have not settled after {} passes over it", kMostPasses));
  } catch (const Refusal& refusal) {
    return {.errors = {refusal.diagnostic}};
  }
}

Lowering::Lowering(const Modules& modules, const Options& options, Goal goal, const RunOperator& op,
                   Knowledge& knowledge)
    : modules_(modules), options_(options), goal_(goal), operator_(op), knowledge_(knowledge) {
  builder_.code().garbage = options.garbage.value_or(modules.header.garbage);
}

Compilation Lowering::run() {
  try {
    header();
    if (goal_ == Goal::shapes) return std::move(compilation_);
    builder_.emit(Opcode::start);
    const ast::Block& body = modules_.main().body;
    with_implied_sync(body, [&] { block(body); });
    if (compilation_.errors.empty()) collect_outputs();
    builder_.emit(Opcode::halt);
    compilation_.code = builder_.finish();
  } catch (const Refusal& refusal) {
    if (refusal.diagnostic.code == "limit") compilation_.errors.clear();
    report(refusal.diagnostic);
  }
  return std::move(compilation_);
}

// A refused statement is passed over, so that the rest are checked too.
void Lowering::block(const ast::Block& statements) {
  for (const Stmt& stmt : statements) {
    try {
      statement(stmt);
    } catch (const Refusal& refusal) {
      if (refusal.diagnostic.code == "limit") throw;
      report(refusal.diagnostic);
      // What it would have assigned exists all the same, or every later use would be an error too.
      for (const Expr& target : stmt.targets) {
        any_expression(target, [&](const Expr& part) {
          if ((is(part, Expr::Kind::name) || is(part, Expr::Kind::index)) && find(part.name) == nullptr)
            add_variable(part.name, &part, part.span).is_doubtful = true;
          return false;
        });
      }
      for (const ast::Declaration& array : stmt.arrays) {
        if (find(array.name) == nullptr) add_variable(array.name, &array, array.span).is_doubtful = true;
      }
    }
  }
}

void Lowering::nested_block(const ast::Block& statements) {
  const Override inner(block_, static_cast<int>(is_block_open_.size()));
  is_block_open_.push_back(true);
  block_has_step_.push_back(false);
  block(statements);
  is_block_open_[block_] = false;
}

void Lowering::statement(const Stmt& stmt) {
  const auto deeper = descend(stmt.span);
  at(stmt.span);
  switch (stmt.kind) {
    case Stmt::Kind::assign: return assignment(stmt);
    case Stmt::Kind::call: return call(stmt.values[0], false);
    case Stmt::Kind::spawn: return spawn(stmt);
    case Stmt::Kind::sync: return sync();
    case Stmt::Kind::if_: return if_statement(stmt);
    case Stmt::Kind::while_: return while_loop(stmt);
    case Stmt::Kind::for_: return for_loop(stmt);
    case Stmt::Kind::parfor: return parfor(stmt);
    case Stmt::Kind::array: return declare_arrays(stmt);
    case Stmt::Kind::return_: return return_statement(stmt);
    case Stmt::Kind::swap: return swap(stmt);
    case Stmt::Kind::phase: return phase(stmt);
    case Stmt::Kind::assert_: return assertion(stmt);
    case Stmt::Kind::print: return builder_.emit(Opcode::print, {.detail = text(stmt.values, " ")});
  }
}

// A refusal with no code is the echo of one that was reported already.
void Lowering::report(Diagnostic diagnostic) {
  std::vector<Diagnostic>& errors = compilation_.errors;
  if (diagnostic.code.empty() || errors.size() == kMostErrors) return;
  std::erase_if(diagnostic.labels,
                [](const Label& label) { return label.span.file == kNoFile || label.span.line == 0; });
  if (!diagnostic.labels.empty() && diagnostic.labels[0].span.file != 0 && instance_->caller.line != 0) {
    diagnostic.labels.push_back({instance_->caller, "in this call"});
  }
  const auto is_same = [&](const Diagnostic& other) {
    return other.message == diagnostic.message && other.line() == diagnostic.line();
  };
  if (std::none_of(errors.begin(), errors.end(), is_same)) errors.push_back(std::move(diagnostic));
}

void Lowering::begin(Cost cost, Span span) {
  statement_ = {cost, span};
  at(span);
}

void Lowering::end() {
  at(statement_.span);
  if (statement_.cost == Cost::step || statement_.reads > 0) {
    builder_.emit(Opcode::end_step);
    block_has_step_[block_] = true;
  }
  builder_.flush();
  statement_ = {Cost::free, statement_.span};
}

void Lowering::at(Span span, Purpose purpose, std::string subject) {
  if (fn_call_ == nullptr) {
    builder_.place = {span, {}, instance_->caller, purpose, std::move(subject)};
  } else {
    builder_.place = {fn_call_->span, span.file == kNoFile ? Span{} : span, instance_->caller, purpose,
                      std::move(subject)};
  }
}

Override<int> Lowering::descend(Span span) {
  if (depth_ == kMostDepth || ++effort_ > kMostExpressions) {
    refuse("limit", span,
           depth_ == kMostDepth
               ? fmt::format("with its calls written out, this program nests more than {} deep", kMostDepth)
               : fmt::format("with its calls written out, this program has more than {} parts",
                             kMostExpressions),
           "calls of procedures that are not recursive, and of fns, are expanded in place; use a loop");
  }
  return {depth_, depth_ + 1};
}

void Lowering::widen(Facts& facts, const Type& type, const std::string& holder) {
  std::optional<Type> wider = widest(facts.type, type);
  if (!wider) {
    refuse("tuple-shape", builder_.place.span,
           fmt::format("{} is given {} here, and {} elsewhere", holder, describe(type), describe(facts.type)),
           "everything stored in one variable or array must have the same shape");
  }
  knowledge_.has_grown |= !(*wider == facts.type);
  facts.type = std::move(*wider);
}

void Lowering::assertion(const Stmt& stmt) {
  run_calls(stmt.values);
  begin(Cost::free, stmt.span);
  const Term holds = truth(stmt.values[0]);
  at(stmt.values[0].span, Purpose::assertion, stmt.values.size() > 1 ? stmt.values[1].name : "");
  builder_.compute(Opcode::same, holds.ref(), Ref::constant(1));
  end();
}

int Lowering::text(const std::vector<Expr>& pieces, const std::string& separator) {
  const Span span = builder_.place.span;
  run_calls(pieces);
  begin(Cost::free, span);
  std::vector<machine::TextPiece> shown;
  for (const Expr& piece : pieces) {
    if (!shown.empty()) shown.push_back({separator});
    if (is(piece, Expr::Kind::text)) {
      shown.push_back({piece.name});
    } else {
      shown.push_back({"", view(is_array(piece) ? entity(piece) : term(piece))});
    }
  }
  end();
  builder_.code().texts.push_back(std::move(shown));
  return static_cast<int>(builder_.code().texts.size()) - 1;
}

machine::View Lowering::view(const Entity& entity) {
  machine::View shown;
  if (const Term* value = std::get_if<Term>(&entity)) {
    shown.type = value->type;
    for (const Ref& field : value->fields) shown.fields.push_back(builder_.operand(builder_.keep(field)));
    return shown;
  }
  const Array array = kept(std::get<Array>(entity));
  shown.type = array.cells->type;
  shown.address = builder_.operand(array.base);
  for (const auto& [first, length, stride] : array.dimensions) {
    shown.dimensions.push_back({builder_.operand(first), builder_.operand(length), builder_.operand(stride)});
  }
  return shown;
}

}  // namespace pram::compiler
