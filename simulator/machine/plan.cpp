// Building a plan. plan_run.cpp runs it.
#include "simulator/machine/plan.hpp"

#include "simulator/machine/affine.hpp"

namespace pram::machine {

Lanes Plan::compute(const Instruction& instruction, Opcode op, Lanes a, Lanes b) {
  a = simplest(a);
  b = simplest(b);
  if (a.is_uniform() && b.is_uniform()) {
    Word fault = 0;
    const Word result = apply(op, a.base, b.base, fault);
    if (fault == 0) return {result, 0};
  } else if (fast_paths_) {
    if (const std::optional<Lanes> result = compute_on_forms(op, a, b)) return *result;
    if (b.is_uniform()) avoid_division(op, b.base);
  }
  const std::size_t known = streams_.size();
  const int out = add_operation(instruction, op, a, b);
  if (static_cast<std::size_t>(out) >= known) streams_[out].is_guarded = !guard.is_uniform();
  if (b.is_uniform() && fast_paths_) {
    ColumnFacts& facts = streams_[out].facts = facts_of(a).after(op, b.base);
    // As in p * n div P: a line that is steeper than its divisor stays one to one.
    const bool divides = op == Opcode::div || (op == Opcode::shift_right && b.base >= 0 && b.base < 62);
    if (divides && a.is_line() && b.base >= 0 && Lanes::is_usable_stride(a.stride)) {
      facts.is_distinct = std::abs(a.stride) >= (op == Opcode::div ? b.base : Word{1} << b.base);
    }
  }
  return lanes_of(out);
}

int Plan::add_operation(const Instruction& instruction, Opcode op, Lanes a, Lanes b) {
  const bool uniform_b = b.is_uniform(), uniform_a = a.is_uniform() && !uniform_b;
  return add({.loop = arithmetic_loop(op, uniform_a, uniform_b),
              .a = uniform_a ? kNone : stream_of(a),
              .b = uniform_b ? kNone : stream_of(b),
              .x = uniform_a ? a.base : 0,
              .y = uniform_b ? b.base : 0,
              .guard = guard_stream(),
              .instruction = &instruction,
              .op = op});
}

// A column with known bounds can play the part of the lane: what is a line in it needs no pass either.
std::optional<Lanes> Plan::compute_on_forms(Opcode op, Lanes a, Lanes b) {
  const bool is_a_listed = a.is_column() || a.is_stream(), is_b_listed = b.is_column() || b.is_stream();
  if (a.is_grid() || b.is_grid()) {
    const std::optional<Grid> grid = apply_to_grids(op, a, b, lanes_->front(), lanes_->back());
    return grid ? std::optional(lanes_of(*grid)) : std::nullopt;
  }
  if (!is_a_listed && !is_b_listed) return apply_to_lines(op, a, b, lanes_->front(), lanes_->back());
  const Lanes listed = is_a_listed ? a : b;
  if (!(is_a_listed ? b : a).is_uniform()) return std::nullopt;
  if (listed.is_column() && !facts_of(listed).is_bounded()) return std::nullopt;
  const Form form = form_of(listed);
  const ColumnFacts facts = streams_[form.source].facts;
  if (!facts.is_bounded() || !Lanes::is_usable_stride(form.line.stride)) return std::nullopt;
  const std::optional<Lanes> line =
      apply_to_lines(op, is_a_listed ? form.line : a, is_a_listed ? b : form.line, facts.least, facts.most);
  if (!line || !line->is_line()) return std::nullopt;
  return lanes_of({form.source, *line});
}

Plan::Form Plan::form_of(Lanes value) {
  if (value.is_line()) return {kNone, value};
  const int named = value.is_stream() ? static_cast<int>(value.base) : stream_of(value);
  const Stream& stream = streams_[named];
  return {stream.source == kNone ? named : stream.source, {stream.base, stream.scale}};
}

Lanes Plan::lanes_of(Form form) {
  if (form.source == kNone || form.line.is_uniform()) return form.line;
  if (form.line.base == 0 && form.line.stride == 1) return lanes_of(form.source);
  const int derived = add_stream(nullptr, false);
  streams_[derived].source = form.source;
  streams_[derived].base = form.line.base;
  streams_[derived].scale = form.line.stride;
  return lanes_of(derived);
}

// A grid whose rows follow on from one another, as the addresses of M[i, j] do, is a line.
Lanes Plan::lanes_of(const Grid& grid) {
  Word fault = 0;
  if (arithmetic::multiply(grid.per_column, grid.width, fault) == grid.per_row && fault == 0)
    return {grid.base, grid.per_column};
  return {hold(grid), Lanes::kGrid};
}

// Returns the address of a copy that lasts as long as the plan.
Word Plan::hold(const Grid& grid) {
  has_grids_ = true;
  return address_of(&grids_.emplace_back(grid));
}

ColumnFacts Plan::facts_of(Lanes value) const {
  if (!fast_paths_ || value.is_interval()) return {};
  if (value.is_line())
    return ColumnFacts::between(value.at(lanes_->front()), value.at(lanes_->back()), !value.is_uniform());
  if (value.is_grid()) return {is_one_to_one(value.grid(), lanes_->front(), lanes_->back())};
  if (value.is_column()) return header_of(pointer(value.base)).facts;
  const Stream& stream = streams_[value.base];
  if (stream.source == kNone) return stream.facts;
  const ColumnFacts& source = streams_[stream.source].facts;
  const Lanes line{stream.base, stream.scale};
  if (!source.is_bounded() || !line.is_line()) return {};
  return ColumnFacts::between(line.at(source.least), line.at(source.most), source.is_distinct);
}

Word Plan::join_all(const Tile& tile) {
  const auto& join = *reinterpret_cast<const Join*>(pointer(tile.x));
  for (std::size_t k = 0; k < tile.size; ++k) {
    const bool counts = tile.c == nullptr || tile.c[k] != 0;
    tile.out[k] = counts ? join.symbols->join(tile.a[k], tile.b[k], join.step, static_cast<int>(tile.y)) : 0;
  }
  return 0;
}

Lanes Plan::join(Lanes a, Lanes b, SymbolTable& symbols, std::int64_t step, int line) {
  a = simplest(a);
  b = simplest(b);
  if (a.is_uniform() && b.is_uniform()) return {symbols.join(a.base, b.base, step, line), 0};
  join_ = {&symbols, step};
  return lanes_of(add({join_all, stream_of(a), stream_of(b), guard_stream(), address_of(&join_), line}));
}

void Plan::visit(Loop loop, Lanes value, Word x, Word y) {
  add({loop, stream_of(value), guard_stream(), kNone, x, y});
}

Lanes Plan::select(const Instruction& instruction, Lanes condition, Lanes yes, Lanes no) {
  condition = simplest(condition);
  if (condition.is_uniform()) return snapshot(condition.base != 0 ? yes : no);
  if (condition.is_interval() && no.is_uniform() && no.base == 0) {
    if (yes.is_interval()) return compute(instruction, Opcode::bit_and, condition, yes);
    if (yes.is_uniform() && yes.base == 1) return condition;
  }
  return lanes_of(add({loops::select, stream_of(condition), stream_of(yes), stream_of(no)}));
}

Lanes Plan::address(const Instruction& instruction, Lanes base, Lanes offset, Lanes stride) {
  if (offset.is_stream() && base.is_uniform() && stride.is_uniform() && stride.base != 0) {
    const auto [source, line] = form_of(offset);
    const Lanes scaled{plus(base.base, times(line.base, stride.base)), times(line.stride, stride.base)};
    if (Lanes::is_usable_stride(scaled.stride) && scaled.stride != 0) return lanes_of({source, scaled});
  }
  const Lanes scaled = compute(instruction, Opcode::wrapping_multiply, offset, stride);
  return compute(instruction, Opcode::wrapping_add, base, scaled);
}

std::optional<Lanes> Plan::locate_few(Lanes index, Lanes length, Lanes first, Lanes base, Lanes stride) {
  constexpr Lane kFew = 12;
  const Lane size = lanes_->size();
  if (size == 1 || size > kFew || !is_immediate() || !fast_paths_) return std::nullopt;
  if (length.is_stream() || first.is_stream() || base.is_stream() || stride.is_stream()) return std::nullopt;
  const Word* indices = index.is_stream() ? streams_[stream_of(index)].words : nullptr;
  Word* addresses = tile_buffer();
  bool is_rising = true;
  for (Lane k = 0; k < size; ++k) {
    const Lane lane = (*lanes_)[k];
    const Word offset = minus(indices != nullptr ? indices[k] : index.at(lane), first.at(lane));
    if (bits(offset) >= bits(length.at(lane))) return std::nullopt;
    addresses[k] = plus(base.at(lane), times(offset, stride.at(lane)));
    is_rising = is_rising && (k == 0 || addresses[k - 1] < addresses[k]);
  }
  const int located = add_stream(addresses, false);
  streams_[located].facts = {is_rising};
  return lanes_of(located);
}

// A line of addresses was checked for every lane, so it can be read whatever the guard is.
Lanes Plan::load(Lanes address, Word offset) {
  address = simplest(address);
  if (address.is_uniform()) return {*pointer(address.base + offset), 0};
  if (address.is_grid() && lanes_->list() == nullptr) return load_grid(address.grid(), offset);
  Form from = form_of(address);
  from.line.base = plus(from.line.base, offset);
  if (!is_immediate()) footprints_.push_back(footprint(from));
  reads_ = footprints_.size();
  if (from.source == kNone) return lanes_of(borrow(from.line));
  const int where = streams_[from.source].is_guarded ? guard_stream() : kNone;
  return lanes_of(add({where == kNone ? loops::gather : loops::gather_where, from.source, where, kNone,
                       from.line.base, from.line.stride}));
}

Lanes Plan::load_grid(Grid address, Word offset) {
  address.base = plus(address.base, offset);
  const auto [top, bottom, left, right] = Corners(lanes_->front(), lanes_->back(), address.width);
  const auto [least, most] = std::minmax(
      {address.at(top, left), address.at(top, right), address.at(bottom, left), address.at(bottom, right)});
  footprints_.push_back({least, most, {kNone, {}}});
  reads_ = footprints_.size();
  return lanes_of(add({.loop = loops::load_grid, .x = hold(address)}));
}

Lanes Plan::snapshot(Lanes value) {
  value = simplest(value);
  if (value.is_grid()) return lanes_of(value.grid());
  return value.is_column() ? lanes_of(stream_of(value)) : value;
}

bool Plan::evidently_distinct(Lanes address) const {
  if (lanes_->size() == 1) return true;
  return address.is_line() ? fast_paths_ && !address.is_uniform() : facts_of(address).is_distinct;
}

std::pair<Strip, ColumnFacts> Plan::keep_address(Lanes address) {
  const auto [source, line] = form_of(simplest(address));
  if (source == kNone) return {{line.base, line.stride}, {}};
  const ColumnFacts facts = facts_of(lanes_of(source));
  return {{line.base, line.stride, keep_stream(source)}, facts};
}

Strip Plan::keep_value(Lanes value) {
  value = simplest(value);
  return value.is_line() ? Strip{value.base, value.stride} : Strip{0, 1, keep_stream(stream_of(value))};
}

// A planned pass is simply pointed at the room that lasts.
const Word* Plan::keep_stream(int stream) {
  if (streams_[stream].is_whole && !streams_[stream].is_borrowed) return streams_[stream].words;
  const std::size_t bytes = lanes_->size() * sizeof(Word);
  auto* words = static_cast<Word*>(kept_.emplace_back(pool_.take(bytes), bytes).first);
  if (is_immediate()) {
    std::copy_n(streams_[stream].words, lanes_->size(), words);
  } else {
    stream = own_copy(stream);
  }
  streams_[stream].is_whole = true;
  streams_[stream].is_borrowed = false;
  return streams_[stream].words = words;
}

void Plan::release() {
  for (const auto& [memory, bytes] : kept_) pool_.give(memory, bytes);
  kept_.clear();
}

int Plan::guard_stream() {
  if (guard.is_uniform()) return kNone;
  guard = lanes_of(stream_of(guard));
  return static_cast<int>(guard.base);
}

int Plan::stream_of(Lanes value) {
  if (value.is_column()) {
    const int borrowed = borrow({value.base, kWordBytes});
    streams_[borrowed].facts = facts_of(value);
    return borrowed;
  }
  if (value.is_grid()) {
    return add({.loop = loops::grid, .x = hold(value.grid())});
  }
  if (!value.is_stream()) {
    return add({.loop = value.is_line() ? loops::line : loops::shape, .x = value.base, .y = value.stride});
  }
  const Stream& stream = streams_[value.base];
  if (stream.source == kNone) return static_cast<int>(value.base);
  const int scaled = add({.loop = loops::scale, .a = stream.source, .x = stream.base, .y = stream.scale});
  streams_[scaled].facts = facts_of(value);
  streams_[scaled].is_guarded = streams_[form_of(value).source].is_guarded;
  return scaled;
}

// Consecutive words are used where they lie.
int Plan::borrow(Lanes address) {
  if (address.stride != kWordBytes || lanes_->list() != nullptr || !fast_paths_) {
    return add({.loop = loops::load_line, .x = address.base, .y = address.stride});
  }
  Word* words = pointer(address.at(lanes_->front()));
  for (std::size_t k = 0; !is_immediate() && k < streams_.size(); ++k) {
    if (streams_[k].words == words) return static_cast<int>(k);
  }
  return add_stream(words, true);
}

// Always a new copy, since the caller may move it.
int Plan::own_copy(int stream) {
  if (!streams_[stream].is_borrowed) return stream;
  return add({.loop = loops::copy, .a = stream, .x = static_cast<Word>(streams_.size())});
}

int Plan::add(Pass&& pass) {
  if (!is_immediate()) {
    if (const int equal = find_equal(pass); equal != kNone) return equal;
    pass.out = add_stream(tile_buffer(), false);
    return passes_.emplace_back(pass).out;
  }
  pass.out = add_stream(tile_buffer(), false);
  if (pass.loop(tile_of(pass, 0, lanes_->size())) == 0) return pass.out;
  if (const std::optional<LaneFault> fault = find_fault(pass, 0, lanes_->size())) throw LaneFault(*fault);
  return pass.out;
}

// Streams are filled in where they lie: copying one that was just assembled stalls the processor.
int Plan::add_stream(Word* words, bool is_borrowed) {
  Stream& stream = streams_.emplace_back();
  stream.words = words;
  stream.is_whole = stream.is_borrowed = is_borrowed;
  return static_cast<int>(streams_.size()) - 1;
}

// `Next[i]` may stand in a statement three times, but is loaded and checked once.
int Plan::find_equal(const Pass& pass) const {
  constexpr std::size_t kRecent = 64;
  for (std::size_t k = passes_.size() - std::min(passes_.size(), kRecent); fast_paths_ && k < passes_.size();
       ++k) {
    const Pass& other = passes_[k];
    if (other.loop == pass.loop && other.op == pass.op && other.a == pass.a && other.b == pass.b &&
        other.c == pass.c && other.x == pass.x && other.y == pass.y &&
        (other.guard == pass.guard || other.guard == kNone)) {
      return other.out;
    }
  }
  return kNone;
}

Word* Plan::tile_buffer() {
  if (tile_buffers_used_ == tile_buffers_.size()) {
    tile_buffers_.push_back(static_cast<Word*>(pool_.take(tile_ * sizeof(Word))));
  }
  return tile_buffers_[tile_buffers_used_++];
}

}  // namespace pram::machine
