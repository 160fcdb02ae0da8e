/// @file
/// Runs `asm` statements. Each is read and decoded when a thread first comes to it.
#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstring>
#include <map>

#include "simulator/include/clinic/ptx.h"
#include "simulator/ptx/instructions.hpp"
#include "simulator/ptx/outer_registers.hpp"
#include "simulator/runtime/access.hpp"
#include "simulator/runtime/asynchronous.hpp"
#include "simulator/runtime/observer.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::sim {
namespace ptx {
namespace {

constexpr std::size_t most_slots = 512;

/// A copy whose size the compiler knows needs no call.
void copy_register(void* to, const void* from, std::size_t bytes) {
    if (bytes == 4) {
        std::memcpy(to, from, 4);
    } else {
        std::memcpy(to, from, bytes);
    }
}

class Statement {
public:
    Statement(void* code, void* caller, const char* text, std::span<const AsmArgument> arguments)
        : code_(code), in_wrapper_(Site(address_of(caller)).place().file != nullptr) {
        if (in_wrapper_) pass_over(address_of(code));
        const Listing listing = parse(text, arguments);
        if (listing.slots.size() > most_slots) not_covered("PTX with so many registers");
        own_slots_.assign(listing.slots.begin() + std::ssize(arguments), listing.slots.end());
        uses_outputs_ = !listing.instructions.empty();
        for (const Instruction& instruction : listing.instructions) {
            steps_.push_back({instruction.guard, decode(instruction)});
            uses_outputs_ &= !instruction.name.starts_with("wgmma.");
            starts_wgmma_ |= instruction.name.starts_with("wgmma.mma_async");
        }
        for (const AsmArgument& argument : arguments) add_operand(argument.constraint);
        for (const auto& [name, slot] : listing.declared)
            lasting_.emplace_back(slot, lasting_register(name, true));
        for (const auto& [name, slot] : listing.undeclared) {
            if (auto read = special_register(name)) {
                specials_.emplace_back(slot, std::move(read));
            } else if (std::uint64_t* values = lasting_register(name, false)) {
                lasting_.emplace_back(slot, values);
            } else {
                refuse_uses_of(name, slot, listing);
            }
        }
    }

    [[nodiscard]] void* code() const { return code_; }

    void run(void* caller, std::span<const AsmArgument> arguments) const {
        if (running == nullptr && steps_.empty()) return;
        if (running == nullptr) not_covered("PTX in code that the host runs");
        std::array<std::uint64_t, most_slots> slots;
        Frame frame{slots.data(), in_wrapper_ ? caller : code_};
        for (std::size_t i = 0; i < arguments.size(); ++i) slots[i] = arguments[i].bits;
        std::copy(own_slots_.begin(), own_slots_.end(), &slots[arguments.size()]);
        // An output that no instruction sets keeps its value, as programs expect of `@p ld`.
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const void* variable = at(arguments[i].bits);
            const auto [bytes, is_read] = outputs_[i];
            if (is_read) touch_output(variable, bytes, Touch::read, code_);
            if (is_read || on_thread_stack(arguments[i].bits))
                copy_register(&slots[i], variable, bytes);
        }
        for (const auto& [slot, read] : specials_) slots[slot] = read();
        for (const auto& [slot, values] : lasting_) slots[slot] = values[running->seat];

        while (frame.next < steps_.size()) {
            const Step& step = steps_[frame.next++];
            if (!step.guard || frame.holds(*step.guard)) step.action(frame);
        }

        for (const auto& [slot, values] : lasting_) values[running->seat] = slots[slot];
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            void* variable = at(arguments[i].bits);
            touch_output(variable, outputs_[i].bytes, Touch::write, frame.code);
            copy_register(variable, &slots[i], outputs_[i].bytes);
        }
        if (starts_wgmma_) lend_outputs(arguments, frame.code);
    }

private:
    struct Step {
        std::optional<ParsedOperand> guard;
        Action action;
    };
    struct Output {
        std::size_t bytes;
        bool is_read;
    };

    void touch_output(const void* variable, std::size_t bytes, Touch how, void* code) const {
        if (uses_outputs_ || !on_thread_stack(address_of(variable)))
            touch(variable, bytes, bytes, how, code);
    }

    /// Outputs that are neighbours in memory are lent together.
    void lend_outputs(std::span<const AsmArgument> arguments, void* code) const {
        for (std::size_t i = 0; i < outputs_.size();) {
            const std::uint64_t begin = arguments[i].bits;
            std::size_t bytes = 0;
            while (i < outputs_.size() && arguments[i].bits == begin + bytes)
                bytes += outputs_[i++].bytes;
            lend_sums(at(begin), bytes, code);
        }
    }

    void add_operand(std::string_view constraint) {
        if (!matches_any(constraint, "[rlhfdn] [=+][rlhfd] =&[rlhfd]"))
            not_covered(sformat("the constraint \"{}\" of inline PTX", constraint));
        if (constraint.size() == 1) return;
        const std::size_t bytes = matches_any(constraint, "*[ld]") ? 8
                                  : constraint.back() == 'h'       ? 2
                                                                   : 4;
        outputs_.push_back({bytes, constraint[0] == '+'});
    }

    void refuse_uses_of(const std::string& name, Slot slot, const Listing& listing) {
        const auto has_it = [&](const ParsedOperand& operand) {
            return std::count(operand.slots.begin(), operand.slots.end(), slot) > 0;
        };
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            const Instruction& instruction = listing.instructions[i];
            if (instruction.guard && has_it(*instruction.guard)) {
                steps_[i].guard.reset();
            } else if (std::none_of(instruction.operands.begin(), instruction.operands.end(),
                                    has_it)) {
                continue;
            }
            steps_[i].action = [what = sformat("the PTX instruction {} with `{}`", instruction.name,
                                               name)](Frame& /*frame*/) { not_covered(what); };
        }
    }

    void* code_;
    bool in_wrapper_;
    /// A wgmma may name sums that an earlier one still has. So may its wait, or an empty statement.
    bool uses_outputs_ = true;
    bool starts_wgmma_ = false;
    std::vector<Step> steps_;
    std::vector<Output> outputs_;           // They are the first operands.
    std::vector<std::uint64_t> own_slots_;  // What those after the operands' start with.
    std::vector<std::pair<Slot, std::function<std::uint64_t()>>> specials_;
    std::vector<std::pair<Slot, std::uint64_t*>> lasting_;
};

const Statement& statement_at(void* code, void* caller, const char* text,
                              std::span<const AsmArgument> arguments) {
    static std::array<const Statement*, 256> recent{};
    const Statement*& statement = recent[address_of(code) / 8 % recent.size()];
    if (statement == nullptr || statement->code() != code) {
        static auto& all = *new std::map<void*, Statement>;
        statement = &all.try_emplace(code, code, caller, text, arguments).first->second;
    }
    return *statement;
}

}  // namespace
}  // namespace ptx

void not_covered_call(const char* what) {
    not_covered(what);
}

void run_ptx(void* caller, const char* text, ...) {
    std::array<ptx::AsmArgument, ptx::most_slots / 2> all;
    std::size_t count = 0;
    std::va_list list;
    va_start(list, text);
    while (const char* constraint = va_arg(list, const char*)) {
        if (count == all.size()) not_covered("PTX with so many operands");
        all[count++] = {constraint, va_arg(list, std::uint64_t)};
    }
    va_end(list);
    const std::span arguments(all.data(), count);
    ptx::statement_at(__builtin_return_address(0), caller, text, arguments).run(caller, arguments);
}

}  // namespace clinic::sim
