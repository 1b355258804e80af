// Reads and writes of shared cells, each with a cycle of its own, and the notes by which a trace follows
// variables.
#include "simulator/language/emit/emitter.hpp"

namespace pram::emit {
namespace {

int field_offset(std::size_t field) {
  return static_cast<int>(static_cast<Word>(field) * machine::kWordBytes);
}

bool is_shared(const Emitter& emitter, const Expr& expr) {
  return expr.kind != Expr::Kind::variable || emitter.variant->is_shared(expr);
}

int add_site(Emitter& emitter, machine::Site site) {
  site.place = emitter.builder.add_place();
  emitter.code().sites.push_back(std::move(site));
  return static_cast<int>(emitter.code().sites.size()) - 1;
}

machine::Site::Sharing sharing_of(checked::Origin::Reason reason) {
  using Sharing = machine::Site::Sharing;
  if (reason == checked::Origin::Reason::assigned_by_parfor) return Sharing::assigned_by_parfor;
  return reason == checked::Origin::Reason::input ? Sharing::is_input : Sharing::came_from_memory;
}

int add_cell_site(Emitter& emitter, const Expr& expr, bool is_write) {
  machine::Site site{
      .is_write = is_write, .type = expr.variable->type, .is_variable = expr.kind == Expr::Kind::variable};
  if (site.is_variable && is_write) {
    site.sharing = machine::Site::Sharing::belongs_outside;
    site.origin = expr.variable->span;
  } else if (const checked::Origin* origin = emitter.variant->origins[expr.is_data]) {
    site.sharing = sharing_of(origin->reason);
    site.origin = origin->span;
  }
  return add_site(emitter, std::move(site));
}

void count_read(Emitter& emitter, int site) {
  const Span text = emitter.builder.place.span;
  emitter.step.shared_reads.push_back(site);
  emitter.cycles.add_read(site, emitter.step.span, text,
                          emitter.step.reads_by_text[{text.begin, text.end}]++);
}

}  // namespace

Term load(Emitter& emitter, Ref address, const Type& type) {
  Term value{type, {}};
  for (std::size_t field = 0; field < type.width(); ++field)
    value.fields.push_back(
        emitter.builder.emit_value(Opcode::load, {.a = address, .detail = field_offset(field)}));
  return value;
}

void store(Emitter& emitter, Ref address, const Term& value) {
  for (std::size_t field = 0; field < value.fields.size(); ++field)
    emitter.builder.emit(Opcode::store,
                         {.a = address, .b = value.fields[field], .detail = field_offset(field)});
}

Term read_cell(Emitter& emitter, Ref address, const Expr& expr) {
  const Type& type = expr.variable->type;
  const bool is_counted = emitter.step.cost != Cost::free && is_shared(emitter, expr);
  // Calls that run in turn must not differ even in what they assert.
  if (!is_counted && !emitter.takes_notes() && !emitter.code().runs_calls_in_turn)
    return load(emitter, address, type);
  const int site = add_cell_site(emitter, expr, false);
  if (is_counted) count_read(emitter, site);
  Term value{type, {emitter.builder.emit_value(Opcode::read, {.a = address, .detail = site})}, false, {site}};
  for (std::size_t field = 1; field < type.width(); ++field)
    value.fields.push_back(
        emitter.builder.emit_value(Opcode::load, {.a = address, .detail = field_offset(field)}));
  return value;
}

// The value has the cell's type already.
void write_cell(Emitter& emitter, Ref address, const Expr& expr, const Term& value) {
  const int number = add_cell_site(emitter, expr, true);
  if (is_shared(emitter, expr)) emitter.cycles.add_write(number, emitter.step.shared_writes++);
  machine::Code& code = emitter.code();
  code.sites[number].sources = value.sources;
  for (const int read : emitter.step.shared_reads) {
    if (emitter.text(code.places[code.sites[read].place].span) == emitter.text(expr.span))
      code.sites[read].accumulates = code.sites[number].accumulates = true;
  }
  emitter.builder.emit(Opcode::write,
                       {.a = address, .target = emitter.builder.list(value.fields), .detail = number});
}

Ref new_token(Emitter& emitter, const Variable& variable) {
  std::vector<std::string>& names = emitter.code().variables;
  names.push_back(variable.role == Variable::Role::result ? "" : variable.name);
  return emitter.builder.emit_value(Opcode::token, {.detail = static_cast<int>(names.size()) - 1});
}

Ref token_of(Emitter& emitter, const Variable& variable) {
  Binding& binding = emitter.binding(variable);
  if (binding.token) return *binding.token;
  if (binding.trace_id >= 0) return emitter.builder.emit_value(Opcode::token, {.detail = binding.trace_id});
  binding.trace_id = static_cast<int>(emitter.code().variables.size());
  return new_token(emitter, variable);
}

void note_read(Emitter& emitter, Ref token, Term& value) {
  value.sources = {add_site(emitter, {.type = value.type})};
  emitter.builder.emit(Opcode::note, {.a = token, .detail = value.sources[0]});
}

void note_write(Emitter& emitter, Ref token, const Term& value) {
  const int site = add_site(emitter, {.is_write = true, .type = value.type, .sources = value.sources});
  emitter.builder.emit(Opcode::note,
                       {.a = token, .target = emitter.builder.list(value.fields), .detail = site});
}

}  // namespace pram::emit
