// Reads and writes of shared cells, each with a cycle of its own, and the notes by which a trace follows
// variables.
#include "simulator/language/compiler/lowering.hpp"

namespace pram::compiler {
namespace {

int field_offset(std::size_t field) {
  return static_cast<int>(static_cast<Word>(field) * machine::kWordBytes);
}

}  // namespace

int Lowering::add_site(bool is_write, bool is_shared, const Type& type) {
  machine::Code& code = builder_.code();
  machine::Site site{.place = builder_.add_place(), .is_write = is_write, .type = type};
  if (is_shared) site.cycle = is_write ? 2 * statement_.writes++ + 1 : 2 * statement_.reads++;
  code.cycles = std::max(code.cycles, site.cycle + 1);
  code.sites.push_back(std::move(site));
  return static_cast<int>(code.sites.size()) - 1;
}

Term Lowering::load(Ref address, const Type& type) {
  Term value{type, {}, true};
  for (std::size_t field = 0; field < type.width(); ++field) {
    value.fields.push_back(builder_.emit_value(Opcode::load, {.a = address, .detail = field_offset(field)}));
  }
  return value;
}

// `variable` is null for a cell of an array.
Term Lowering::read_cell(Ref address, const Facts& cells, const Variable* variable) {
  const bool shared = variable == nullptr || is_shared(*variable);
  if (statement_.cost == Cost::free || (!shared && !takes_notes())) return load(address, cells.type);
  const int site = add_site(false, shared, cells.type);
  if (variable != nullptr) {
    builder_.code().sites[site].is_variable = true;
    builder_.code().sites[site].origin = variable->flow.origin;
  }
  statement_.read.emplace_back(&cells, site);
  Term value{
      cells.type, {builder_.emit_value(Opcode::read, {.a = address, .detail = site})}, true, false, {site}};
  for (std::size_t field = 1; field < cells.type.width(); ++field) {
    value.fields.push_back(builder_.emit_value(Opcode::load, {.a = address, .detail = field_offset(field)}));
  }
  return value;
}

// The value has the cells' type already.
void Lowering::write_cell(Ref address, Facts& cells, const Term& value, const Variable* variable) {
  if (options_.only_processors_write && !is_in_processors_ && variable == nullptr) {
    refuse("not-allowed", builder_.place.span,
           "here, shared memory may be written only inside `parfor p in processors`",
           "the top level and other parfors never crash, so they may not do the work");
  }
  const std::vector<Scalar> leaves = cells.type.leaves();
  const bool combines = options_.model.value_or(modules_.header.model) >= Model::sum;
  if (combines && std::count(leaves.begin(), leaves.end(), Scalar::symbol) > 0) {
    refuse("inspects-data", builder_.place.span,
           "this machine combines writes by arithmetic, and a symbolic value has no number");
  }
  const int number = add_site(true, variable == nullptr || is_shared(*variable), cells.type);
  std::vector<machine::Site>& sites = builder_.code().sites;
  sites[number].sources = value.sources;
  sites[number].is_variable = variable != nullptr;
  if (variable != nullptr) sites[number].origin = variable->span;
  const std::string written = modules_.text(builder_.place.span);
  for (const auto& [read, site] : statement_.read) {
    if (read != &cells || modules_.text(builder_.code().places[sites[site].place].span) != written) continue;
    sites[site].accumulates = sites[number].accumulates = true;
  }
  builder_.emit(Opcode::write, {.a = address, .target = builder_.list(value.fields), .detail = number});
}

void Lowering::move_to_cell(Variable& variable, bool has_value) {
  machine::Code& code = builder_.code();
  const Term value = numbers_.convert(std::get<Term>(variable.entity), variable.facts->type);
  code.arrays.push_back({variable.name, value.type});
  Ref cell = builder_.slot(true);
  builder_.emit(Opcode::allocate, {.to = cell, .detail = static_cast<int>(code.arrays.size()) - 1});
  cell.is_stable = true;
  if (goal_ == Goal::trace) builder_.emit(Opcode::alias, {.a = cell, .b = token(variable)});
  for (std::size_t field = 0; field < value.fields.size(); ++field) {
    builder_.emit(Opcode::store, {.a = cell, .b = value.fields[field], .detail = field_offset(field)});
  }
  if (code.garbage && has_value)
    builder_.emit(Opcode::store, {.a = cell, .b = Ref::constant(1), .detail = -field_offset(1)});
  builder_.flush();
  variable.cell = cell;
}

void Lowering::move_from_cell(Variable& variable) {
  const Flow flow = variable.flow;
  give(variable, load(*variable.cell, variable.facts->type), false);
  variable.flow = flow;
  builder_.flush();
}

Ref Lowering::token(Variable& variable) {
  if (variable.token) return *variable.token;
  std::vector<std::string>& names = builder_.code().variables;
  if (variable.trace_id < 0) {
    variable.trace_id = static_cast<int>(names.size());
    names.push_back(variable.is_result ? "" : variable.name);
  }
  return builder_.emit_value(Opcode::token, {.detail = variable.trace_id});
}

void Lowering::note_read(Variable& variable, Term& value) {
  if (!takes_notes()) return;
  value.sources = {add_site(false, false, value.type)};
  builder_.emit(Opcode::note, {.a = token(variable), .detail = value.sources[0]});
}

void Lowering::note_write(Ref token, const Term& value) {
  const int site = add_site(true, false, value.type);
  builder_.code().sites[site].sources = value.sources;
  builder_.emit(Opcode::note, {.a = token, .target = builder_.list(value.fields), .detail = site});
}

}  // namespace pram::compiler
