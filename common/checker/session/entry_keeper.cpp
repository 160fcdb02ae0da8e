#include "checker/session/entry_keeper.hpp"

#include <algorithm>

#include "checker/findings/summary.hpp"
#include "simulator/runtime/spelling.hpp"
#include "simulator/runtime/symbols.hpp"

namespace clinic::checker {
namespace {

Parameter parameter_of(const sim::ParameterType& declared) {
    Parameter parameter;
    const std::optional<ElementType> type =
        declared.element != nullptr ? type_named(declared.element) : std::nullopt;
    if (declared.is_option) {
        parameter.kind = ParameterKind::option;
        parameter.type = ElementType::int32;
    } else if (type) {
        parameter.kind = is_integer(*type) ? ParameterKind::integer : ParameterKind::real;
        if (declared.is_pointer) parameter.kind = ParameterKind::array;
        parameter.type = *type;
        parameter.is_input = declared.is_const;
    } else if (declared.is_pointer) {
        parameter.kind = ParameterKind::handle;
        parameter.type = ElementType::int64;
    }
    return parameter;
}

Entry& add_entry(const char* name, const void* function, const sim::Callable& callable) {
    Entry& entry = result().entries.emplace_back();
    entry.name = name;
    if (function != nullptr) entry.function = sim::address_of(function) - sim::program_base();
    entry.invoker = reinterpret_cast<std::uintptr_t>(callable.invoke) - sim::program_base();
    for (std::size_t i = 0; i < callable.count; ++i)
        entry.parameters.push_back(parameter_of(callable.parameters[i]));
    return entry;
}

class EntryKeeper final : public sim::Observer {
public:
    explicit EntryKeeper(const ProductResult& product) : product_(product) {}

private:
    const ProductResult& product_;

    void on_launch_end(sim::Launch& launch) override {
        const auto& [name, text, grid, block, shared_bytes, stream, cluster] = launch.configuration;
        if (product_.verdict != Verdict::right || launch.kernel.callable == nullptr ||
            std::ranges::count(result().entries, name, &Entry::name) > 0)
            return;
        Entry& entry = add_entry(name, launch.kernel.function, *launch.kernel.callable);
        entry.geometry = {{grid.x, grid.y, grid.z},
                          {block.x, block.y, block.z},
                          static_cast<std::int64_t>(shared_bytes)};
        entry.shape = product_.shape;
        if (const sim::Place place = launch.site.place(); place.file != nullptr) {
            entry.file = place.file->name;
            entry.line = place.line;
        }
        const std::vector<std::string> spellings = sim::split_arguments(text);
        for (std::size_t i = 0; i < entry.parameters.size(); ++i) {
            Parameter& parameter = entry.parameters[i];
            const void* argument = launch.kernel.arguments[i].address;
            if (spellings.size() == entry.parameters.size()) parameter.name = spellings[i];
            if (parameter.kind == ParameterKind::array) {
                const sim::Region* region =
                    sim::region_near(*static_cast<const std::uintptr_t*>(argument));
                parameter.is_input = region != nullptr && region->id != product_.output;
            } else if (parameter.kind == ParameterKind::integer) {
                parameter.value = load_element(parameter.type, argument);
            }
        }
    }
};

/// One call of an entry, with room for its arguments.
class Invocation {
public:
    Invocation(const Entry& entry, const std::array<void*, 3>& arrays)
        : function_(sim::at(sim::program_base() + entry.function)),
          invoke_(
              reinterpret_cast<decltype(invoke_)>(sim::at(sim::program_base() + entry.invoker))),
          words_(entry.parameters.size()),
          pointees_(entry.parameters.size()) {
        for (const Parameter& parameter : entry.parameters) {
            std::uint64_t& word = words_[addresses_.size()];
            if (parameter.kind == ParameterKind::array) {
                word = sim::address_of(arrays.at(static_cast<std::size_t>(parameter.value)));
                // The harness knows it only as bytes.
                sim::Region& region = *sim::region_at(word);
                region.learn_type(type_name(parameter.type).data());
                if (!parameter.name.empty()) region.name = parameter.name;
            } else if (parameter.by_address) {
                word = sim::address_of(&pointees_[addresses_.size()]);
                store_element(parameter.type, sim::at(word), parameter.value);
            } else {
                store_element(parameter.type, &word, parameter.value);
            }
            addresses_.push_back(&word);
            const bool is_real = parameter.kind == ParameterKind::real;
            arguments_.push_back(
                {&word, is_real ? element_size(parameter.type) : sizeof word, nullptr});
        }
    }

    void call() { invoke_(&function_, addresses_.data()); }

    void launch(const Entry& entry, const Geometry& geometry) {
        const auto& [grid, block, shared_bytes] = geometry;
        sim::allow_dynamic_shared(entry.function != 0 ? function_ : nullptr, shared_bytes);
        const auto run = [](void* self) { static_cast<Invocation*>(self)->call(); };
        sim::start(
            {entry.name.c_str(), "", dim3(grid.x, grid.y, grid.z), dim3(block.x, block.y, block.z),
             static_cast<std::size_t>(shared_bytes), nullptr},
            {entry.function != 0 ? function_ : nullptr,
             run,
             {this, sizeof *this, nullptr},
             arguments_.data(),
             arguments_.size()});
    }

private:
    const void* function_;
    decltype(sim::Callable::invoke) invoke_;
    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> pointees_;
    std::vector<void*> addresses_;
    std::vector<sim::Argument> arguments_;
};

}  // namespace

sim::Observer* entry_keeper(const ProductResult& product) {
    return new EntryKeeper(product);
}

void call_entry(const Entry& entry, const std::array<void*, 3>& arrays) {
    Invocation invocation(entry, arrays);
    entry.geometry ? invocation.launch(entry, *entry.geometry) : invocation.call();
}

}  // namespace clinic::checker

void clinic::sim::offer(const char* name, const void* function, const Callable& callable) {
    checker::add_entry(name, function, callable);
}
