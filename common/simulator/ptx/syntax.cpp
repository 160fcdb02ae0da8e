#include "simulator/ptx/syntax.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstdlib>
#include <map>
#include <set>

#include "support/pattern.hpp"

namespace clinic::sim::ptx {
namespace {

bool is_digit_at(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

/// The text without comments, with one `%` for two, and with the values of constant operands.
std::string expanded(std::string_view text, std::span<const AsmArgument> arguments) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            const std::string_view end = rest[1] == '/' ? "\n" : "*/";
            at += std::min(rest.find(end, 2), rest.size()) + end.size() - 1;
            plain += ' ';
        } else if (rest.starts_with("%%")) {
            plain += text[at++];
        } else if (const std::size_t index = std::strtoul(rest.data() + 1, nullptr, 10);
                   rest[0] == '%' && is_digit_at(rest, 1) && index < arguments.size() &&
                   *arguments[index].constraint == 'n') {
            plain += std::to_string(static_cast<std::int64_t>(arguments[index].bits));
            while (is_digit_at(text, at + 1)) ++at;
        } else {
            plain += rest[0];
        }
    }
    return plain;
}

class Parser {
public:
    Parser(std::string_view text, std::span<const AsmArgument> arguments)
        : text_(expanded(text, arguments)), rest_(text_), arguments_(arguments.size()) {
        listing_.slots.resize(arguments_);
    }

    Listing read() {
        while (peek() != '\0') {
            if (take("{")) {
                scopes_.emplace_back();
            } else if (take("}")) {
                if (scopes_.size() > 1) scopes_.pop_back();
            } else if (!take(";")) {
                read_line();
            }
        }
        for (const auto& [name, slot] : scopes_.front()) listing_.declared.push_back({name, slot});
        for (const auto& [name, slot] : others_) {
            if (const auto label = labels_.find(name); label != labels_.end()) {
                listing_.slots[slot] = label->second;
            } else if (name != "_") {
                listing_.undeclared.push_back({name, slot});
            }
        }
        return std::move(listing_);
    }

private:
    char peek() {
        while (!rest_.empty() && std::isspace(static_cast<unsigned char>(rest_[0])) != 0)
            rest_.remove_prefix(1);
        return rest_.empty() ? '\0' : rest_[0];
    }

    bool take(std::string_view sign) {
        if (peek() == '\0' || !rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }

    /// A name or a number, with its dots.
    std::string word() {
        peek();
        std::string taken;
        while (!rest_.empty()) {
            const std::size_t length = rest_.starts_with("::") ? 2 : 1;
            if (length == 1 && std::isalnum(static_cast<unsigned char>(rest_[0])) == 0 &&
                std::string_view("_$%.").find(rest_[0]) == std::string_view::npos)
                break;
            taken += rest_.substr(0, length);
            rest_.remove_prefix(length);
        }
        return taken;
    }

    void fail() {
        peek();
        const std::string_view part = rest_.substr(0, rest_.find_first_of(";\n"));
        if (current_.unreadable.empty()) current_.unreadable = part.empty() ? "its end" : part;
    }

    void expect(std::string_view sign) {
        if (!take(sign)) fail();
    }

    Slot new_slot(std::uint64_t value = 0) {
        listing_.slots.push_back(value);
        return listing_.slots.size() - 1;
    }

    /// A label, a declaration or an instruction.
    void read_line() {
        current_ = {};
        if (take("@")) current_.guard = read_operand();
        current_.name = word();
        if (take(":")) {
            if (labels_.emplace(current_.name, listing_.instructions.size()).second) return;
            fail();
        }
        const bool declares = matches_any(current_.name, ".reg .reg.*");
        if (declares) {
            read_registers();
        } else {
            // Suffixes may stand apart.
            while (peek() == '.') current_.name += word();
            for (bool more = peek() != ';' && peek() != '\0'; more; more = take(","))
                current_.operands.push_back(read_operand());
        }
        if (peek() != '\0') expect(";");
        if (!current_.unreadable.empty())
            rest_.remove_prefix(std::min(rest_.find(';'), rest_.size()));
        if (!declares || !current_.unreadable.empty()) listing_.instructions.push_back(current_);
    }

    void declare(const std::string& name) {
        scopes_.back()[name] = new_slot();
        if (current_.name.ends_with("pred")) predicates_.insert(scopes_.back()[name]);
    }

    /// `.b32 a, b<4>`.
    void read_registers() {
        while (peek() == '.') current_.name += word();
        do {
            const std::string name = word();
            if (!take("<")) {
                declare(name);
                continue;
            }
            constexpr long most = 1024;
            const long count = std::min(std::atol(word().c_str()), most);
            for (long i = 0; i < count; ++i) declare(name + std::to_string(i));
            expect(">");
        } while (take(","));
    }

    ParsedOperand read_operand() {
        ParsedOperand operand;
        if (take("{")) {
            do {
                operand.slots.push_back(read_value());
            } while (take(","));
            expect("}");
        } else if (take("[")) {
            operand.slots = {read_value()};
            if (peek() != ']' && peek() != ',')
                operand.offset = static_cast<std::int64_t>(read_integer());
            if (take(",")) {
                for (const Slot coordinate : read_operand().slots)
                    operand.slots.push_back(coordinate);
            }
            expect("]");
        } else {
            operand.negated = take("!");
            const bool is_number = sees_number();
            operand.slots = {read_value()};
            operand.is_predicate = predicates_.contains(operand.slots[0]);
            if (is_number) operand.constant = listing_.slots.back();
            if (take("|")) operand.slots.push_back(read_value());
        }
        return operand;
    }

    bool sees_number() {
        const char first = peek();
        return is_digit_at(rest_, 0) || first == '-' || first == '(' || first == '~';
    }

    Slot read_value() {
        if (sees_number()) return new_slot(read_constant());
        const std::string name = word();
        if (name.empty()) fail();
        if (name.starts_with('%') && is_digit_at(name, 1)) {
            const Slot index = std::strtoul(name.c_str() + 1, nullptr, 10);
            if (index < arguments_) return index;
        }
        for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
            if (scope->contains(name)) return scope->at(name);
        }
        if (name == "WARP_SZ") return new_slot(32);
        if (!others_.contains(name)) others_[name] = new_slot();
        return others_[name];
    }

    std::uint64_t read_constant() {
        const std::string_view number = rest_.substr(0, rest_.find_first_of(",;}"));
        if (matches_any(number, "0[fF]*")) return read_digits(2, 16);
        double value = 0;
        if (matches_any(number, "0[dD]*")) {
            value = std::bit_cast<double>(read_digits(2, 16));
        } else if (matches_any(number, "*[.eE]*") && !matches_any(number, "*0[xX]*")) {
            char* end = nullptr;
            value = std::strtod(rest_.data(), &end);
            rest_.remove_prefix(end - rest_.data());
        } else {
            return read_integer();
        }
        return current_.name.ends_with("64")
                   ? std::bit_cast<std::uint64_t>(value)
                   : std::bit_cast<std::uint32_t>(static_cast<float>(value));
    }

    /// An expression, as far as its operators bind at least as tightly as those of this level.
    std::uint64_t read_integer(int level = 0) {
        std::uint64_t value = read_factor();
        for (;;) {
            if (level <= 5 && take("*"))
                value *= read_factor();
            else if (level <= 4 && take("+"))
                value += read_integer(5);
            else if (level <= 4 && take("-"))
                value -= read_integer(5);
            else if (level <= 3 && take("<<"))
                value <<= read_integer(4) % 64;
            else if (level <= 2 && take("&"))
                value &= read_integer(3);
            else if (level <= 1 && take("^"))
                value ^= read_integer(2);
            else if (level <= 0 && take("|"))
                value |= read_integer(1);
            else
                return value;
        }
    }

    std::uint64_t read_factor() {
        if (take("+")) return read_factor();
        if (take("-")) return -read_factor();
        if (take("~")) return ~read_factor();
        if (take("(")) {
            const std::uint64_t value = read_integer();
            expect(")");
            return value;
        }
        if (!is_digit_at(rest_, 0)) fail();
        return matches_any(rest_, "0[bB]*") ? read_digits(2, 2) : read_digits(0, 0);
    }

    /// Takes a prefix of this length, and the digits after it. Base 0 stands for those of C.
    std::uint64_t read_digits(std::size_t prefix, int base) {
        char* end = nullptr;
        const std::uint64_t value = std::strtoull(rest_.data() + prefix, &end, base);
        rest_.remove_prefix(end - rest_.data());
        take("U");
        return value;
    }

    std::string text_;
    std::string_view rest_;
    std::size_t arguments_;
    Listing listing_;
    Instruction current_;
    std::vector<std::map<std::string, Slot>> scopes_{1};  // The registers of each open brace.
    std::map<std::string, Slot> others_;                  // Names that no scope had.
    std::map<std::string, std::size_t> labels_;
    std::set<Slot> predicates_;
};

}  // namespace

Listing parse(std::string_view text, std::span<const AsmArgument> arguments) {
    return Parser(text, arguments).read();
}

}  // namespace clinic::sim::ptx
