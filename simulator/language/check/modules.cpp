#include "simulator/language/check/modules.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>
#include <tuple>

#include "simulator/language/check/walk.hpp"
#include "simulator/language/syntax/parser.hpp"
#include "simulator/text/refusal.hpp"

namespace pram {
namespace {

using namespace checked;
using Kind = ast::Expr::Kind;
using Uses = std::vector<std::vector<int>>;

constexpr std::size_t kMostFiles = 256;
// Finding the recursive ones takes time in the square of this.
constexpr std::size_t kMostDefinitions = 4096;

void complain(Modules& modules, const char* code, Span span, std::string message, std::string help = {}) {
  modules.errors.push_back(
      {.code = code, .message = std::move(message), .labels = {{span, ""}}, .help = std::move(help)});
}

std::optional<int> load(Modules& modules, const Loader& loader, const ast::Use& use) {
  std::optional<Source> source;
  try {
    if (loader) source = loader(use.name, modules.sources[use.span.file]);
  } catch (const Refusal& refusal) {
    complain(modules, "use", use.span, refusal.diagnostic.message);
    return std::nullopt;
  } catch (const std::runtime_error& refusal) {
    complain(modules, "use", use.span, refusal.what());
    return std::nullopt;
  }
  if (!source) {
    complain(modules, "use", use.span, fmt::format("there is no program named `{}` to use", use.name),
             "`use` takes a name from `pram list`, or that of a .pram file beside this one");
    return std::nullopt;
  }
  for (std::size_t file = 0; file < modules.sources.size(); ++file) {
    if (modules.sources[file].name == source->name) return static_cast<int>(file);
  }
  if (modules.sources.size() == kMostFiles) {
    complain(modules, "limit", use.span, fmt::format("a program may use at most {} files", kMostFiles));
    return std::nullopt;
  }
  modules.sources.push_back(std::move(*source));
  return static_cast<int>(modules.sources.size()) - 1;
}

Uses parse_all(Modules& modules, const Loader& loader) {
  Uses uses;
  for (std::size_t file = 0; file < modules.sources.size(); ++file) {
    modules.trees.push_back(parse(modules.sources[file].text, static_cast<int>(file), modules.errors));
    uses.emplace_back();
    for (const ast::Use& use : modules.trees.back().uses) {
      if (const std::optional<int> used = load(modules, loader, use)) uses.back().push_back(*used);
    }
  }
  return uses;
}

std::set<std::string> noted_names(const ast::Module& tree, const char* key) {
  std::set<std::string> names;
  for (const Note& note : tree.notes) {
    std::istringstream words(note.key == key ? note.text : "");
    for (std::string name; words >> name;) names.insert(name);
  }
  return names;
}

void define(Modules& modules, const Definition& definition) {
  const Definition& added = modules.definitions.emplace_back(definition);
  const auto [entry, is_new] = modules.visible[added.file].emplace(added.name(), &added);
  if (is_new) return;
  complain(modules, "duplicate", added.span(), fmt::format("`{}` is defined twice", added.name()),
           "rename one of them");
  modules.errors.back().labels.push_back({entry->second->span(), "it is also defined here"});
}

void define_all(Modules& modules, const Uses& uses) {
  modules.visible.resize(uses.size());
  for (int file = 0; file < static_cast<int>(uses.size()); ++file) {
    const ast::Module& tree = modules.trees[file];
    const std::set<std::string> primitives = noted_names(tree, "primitive");
    for (const ast::Proc& proc : tree.procs) {
      define(modules, {.proc = &proc, .file = file, .is_primitive = primitives.count(proc.name) > 0});
    }
    for (const ast::Fn& fn : tree.fns) define(modules, {.fn = &fn, .file = file});
  }
  const auto own = modules.visible;
  for (std::size_t file = 0; file < uses.size(); ++file) {
    std::vector<int> reached = uses[file];
    for (std::size_t k = 0; k < reached.size(); ++k) {
      modules.visible[file].insert(own[reached[k]].begin(), own[reached[k]].end());
      for (const int further : uses[reached[k]]) {
        if (std::find(reached.begin(), reached.end(), further) == reached.end()) reached.push_back(further);
      }
    }
  }
}

// Which definitions each can lead to. The last entry is for the top level.
class CallGraph {
 public:
  explicit CallGraph(const Modules& modules) : edges_(modules.definitions.size() + 1) {
    std::map<const Definition*, std::size_t> numbers;
    for (const Definition& definition : modules.definitions) numbers.emplace(&definition, numbers.size());
    const auto edges_from = [&](std::size_t from, int file) {
      return [&, from, file](const ast::Expr& expr) {
        const Definition* callee =
            is(expr, Kind::call) || is(expr, Kind::name) ? modules.find(file, expr.name) : nullptr;
        if (callee != nullptr && (is(expr, Kind::call) || callee->fn != nullptr))
          edges_[from].insert(numbers[callee]);
        return false;
      };
    };
    for (const auto& [definition, number] : numbers)
      anywhere(*definition, edges_from(number, definition->file));
    any_expression(modules.main().body, edges_from(numbers.size(), 0));
  }

  std::vector<bool> reachable(std::size_t from) const {
    std::vector<bool> reached(edges_.size());
    for (std::vector<std::size_t> pending{from}; !pending.empty();) {
      const std::size_t next = pending.back();
      pending.pop_back();
      for (const std::size_t callee : edges_[next]) {
        if (!reached[callee]) pending.push_back(callee);
        reached[callee] = true;
      }
    }
    return reached;
  }

 private:
  std::vector<std::set<std::size_t>> edges_;
};

void find_cycles(Modules& modules, const CallGraph& graph) {
  std::vector<std::vector<bool>> reaches;
  for (std::size_t k = 0; k < modules.definitions.size(); ++k) {
    reaches.push_back(graph.reachable(k));
    for (std::size_t other = k + 1; other-- > 0;) {
      if (reaches[k][other] && reaches[other][k]) modules.definitions[k].cycle = static_cast<int>(other);
    }
  }
}

void note_features(Modules& modules, const ast::Block& block) {
  modules.has_spawn |= holds(block, ast::Stmt::Kind::spawn);
  modules.header.uses_swap |= holds(block, ast::Stmt::Kind::swap);
  modules.header.uses_processors |= any_statement(block, [](const ast::Stmt& stmt) {
    return std::any_of(stmt.loops.begin(), stmt.loops.end(), is_over_processors);
  });
}

// A recursive call works out its own scalar arguments, so they say nothing of what its first caller may give.
std::set<std::string> changing_parameters(const Definition& definition) {
  std::set<std::string> names;
  for (const ast::Declaration& parameter : definition.proc->parameters) {
    if (definition.cycle >= 0 && parameter.dimensions.empty()) names.insert(parameter.name);
  }
  return names;
}

// `computed` holds the variables that depend on a cell, a call or a loop.
void find_preconditions(Modules& modules, const ast::Block& block, int file, std::set<std::string> computed) {
  const auto is_computed = [&](const ast::Expr& expr) {
    const Definition* callee = is(expr, Kind::call) ? modules.find(file, expr.name) : nullptr;
    return is(expr, Kind::index) || (callee != nullptr && callee->proc != nullptr) ||
           (is(expr, Kind::call) && expr.name == "random") ||
           (is(expr, Kind::name) && computed.count(expr.name) > 0);
  };
  const auto mark_targets = [&](const ast::Stmt& stmt) {
    for (const ast::Expr& target : stmt.targets) {
      if (is(target, Kind::name)) computed.insert(target.name);
      if (!is(target, Kind::tuple)) continue;
      for (const ast::Expr& part : target.operands) computed.insert(part.name);
    }
    return false;
  };
  const std::function<void(const ast::Block&)> search = [&](const ast::Block& statements) {
    for (const ast::Stmt& stmt : statements) {
      const bool is_plain = stmt.loops.empty() && stmt.kind != ast::Stmt::Kind::while_ &&
                            std::none_of(stmt.values.begin(), stmt.values.end(), [&](const ast::Expr& value) {
                              return any_expression(value, is_computed);
                            });
      if (is_plain && stmt.kind == ast::Stmt::Kind::assert_)
        modules.header.preconditions.push_back(stmt.span);
      if (!is_plain) mark_targets(stmt);
      for (const ast::Block* inner : {&stmt.body, &stmt.otherwise})
        is_plain ? search(*inner) : void(any_statement(*inner, mark_targets));
    }
  };
  search(block);
}

// Follows each of the user's fns from procedure to procedure, as far as the places where it is called.
class OperatorSearch {
 public:
  explicit OperatorSearch(const Modules& modules) : modules_(modules) {}

  void look_in(const ast::Block& block, int file) {
    if (modules_.sources[file].is_library) return;
    any_expression(block, [&](const ast::Expr& call) {
      for (std::size_t k = 0; is(call, Kind::call) && k < call.operands.size(); ++k) {
        const ast::Expr& argument = call.operands[k];
        const Definition* own = is(argument, Kind::name) ? modules_.find(file, argument.name) : nullptr;
        if (own == nullptr || own->fn == nullptr || modules_.sources[own->file].is_library) continue;
        if (own != modules_.find(0, argument.name)) continue;
        found_.push_back({argument.name, argument.span});
        pass(found_.size() - 1, call, k, 0);
      }
      return false;
    });
  }

  std::vector<Header::Operator> follow() {
    constexpr std::size_t kMostPassings = 10'000;
    for (std::size_t k = 0; k < std::min(passings_.size(), kMostPassings); ++k) visit(Passing(passings_[k]));
    std::erase_if(found_, [](const Header::Operator& each) { return each.operands.empty(); });
    return found_;
  }

 private:
  using Passing =
      std::tuple<std::size_t, const Definition*, std::string, int>;  // fn, callee, parameter, line

  void pass(std::size_t fn, const ast::Expr& call, std::size_t place, int line) {
    const Definition* callee = modules_.find(call.span.file, call.name);
    if (callee == nullptr || callee->proc == nullptr || place >= callee->proc->parameters.size()) return;
    const Passing passing{fn, callee, callee->proc->parameters[place].name,
                          call.span.file == 0 ? call.span.line : line};
    if (seen_.insert(passing).second) passings_.push_back(passing);
  }

  void visit(const Passing& passing) {
    const Definition& callee = *std::get<1>(passing);
    const std::string& name = std::get<2>(passing);
    const bool must_associate = noted_names(modules_.trees[callee.file], "associative").count(name) > 0;
    anywhere(callee, [&](const ast::Expr& call) {
      const int line = call.span.file == 0 ? call.span.line : std::get<3>(passing);
      for (std::size_t k = 0; is(call, Kind::call) && k < call.operands.size(); ++k) {
        const ast::Expr& argument = call.operands[k];
        if (must_associate && call.name == name)
          found_[std::get<0>(passing)].operands.push_back({argument.span, line});
        if (is(argument, Kind::name) && argument.name == name) pass(std::get<0>(passing), call, k, line);
      }
      return false;
    });
  }

  const Modules& modules_;
  std::vector<Header::Operator> found_;
  std::vector<Passing> passings_;
  std::set<Passing> seen_;
};

// Only what the top level can reach counts, so a program that adds with `use scan` is not generic in ⊕.
void summarise_features(Modules& modules, const CallGraph& graph) {
  Header& header = modules.header;
  const auto look = [&](const ast::Expr& expr) {
    header.uses_operator |= is_binary(expr, ast::Operator::combine) ||
                            (!is(expr, Kind::text) && (expr.name == "op" || expr.name == "identity"));
    header.uses_random |= is(expr, Kind::call) && expr.name == "random";
    return false;
  };
  any_expression(modules.main().body, look);
  note_features(modules, modules.main().body);
  find_preconditions(modules, modules.main().body, 0, {});
  OperatorSearch operators(modules);
  operators.look_in(modules.main().body, 0);
  const std::vector<bool> used = graph.reachable(modules.definitions.size());
  for (std::size_t k = 0; k < modules.definitions.size(); ++k) {
    modules.definitions[k].is_used = used[k];
    if (!used[k]) continue;
    anywhere(modules.definitions[k], look);
    const Definition& definition = modules.definitions[k];
    if (definition.proc == nullptr) continue;
    header.uses_calls = true;
    note_features(modules, definition.proc->body);
    find_preconditions(modules, definition.proc->body, definition.file, changing_parameters(definition));
    operators.look_in(definition.proc->body, definition.file);
  }
  header.operators = operators.follow();
}

Header summarise(const ast::Module& tree) {
  Header header{.model = tree.model.value_or(Model::erew),
                .garbage = tree.garbage.value_or(false),
                .notes = tree.notes};
  for (const ast::HeaderItem& item : tree.header) {
    const ast::Declaration& declared = item.declaration;
    const Header::Name name{declared.name, static_cast<int>(declared.dimensions.size()), declared.span.line};
    if (item.kind == ast::HeaderItem::Kind::input) header.inputs.push_back(name);
    if (item.kind == ast::HeaderItem::Kind::param) header.params.push_back(name);
    if (item.kind == ast::HeaderItem::Kind::output) header.outputs.push_back(name);
  }
  return header;
}

}  // namespace

Modules::Modules(Source source, const Loader& loader) : sources{std::move(source)} {
  const Uses uses = parse_all(*this, loader);
  header = summarise(main());
  define_all(*this, uses);
  if (definitions.size() > kMostDefinitions) {
    complain(*this, "limit", definitions[kMostDefinitions].span(),
             fmt::format("a program may define at most {} procedures and functions", kMostDefinitions));
  }
  if (!errors.empty()) return;
  const CallGraph graph(*this);
  find_cycles(*this, graph);
  summarise_features(*this, graph);
}

const Definition* Modules::find(int file, const std::string& name) const {
  const auto found = visible[file].find(name);
  return found == visible[file].end() ? nullptr : found->second;
}

std::string Modules::text(Span span) const {
  return span.line == 0 ? "" : sources[span.file].text.substr(span.begin, span.end - span.begin);
}

}  // namespace pram
