#include "simulator/driver/edits.hpp"

#include <algorithm>

namespace clinic::sim {

void Edits::replace(std::string_view part, std::string replacement) {
    edits_.push_back({part, std::move(replacement)});
}

void Edits::erase(Tokens tokens) {
    for (const Token& token : tokens) {
        // A string can span lines. Splices keep the count, inside a macro as well as outside.
        std::string splices;
        for (const char byte : token.text) {
            if (byte == '\n') splices += "\\\n";
        }
        replace(token.text, splices);
    }
}

void Edits::insert_before(const Token& token, std::string addition) {
    replace(token.text.substr(0, 0), std::move(addition));
}

void Edits::insert_after(const Token& token, std::string addition) {
    replace(token.text.substr(token.text.size()), std::move(addition));
}

std::string Edits::apply() const {
    std::vector<Edit> edits = edits_;
    std::stable_sort(edits.begin(), edits.end(), [](const Edit& a, const Edit& b) {
        return std::pair(a.part.data(), !a.part.empty()) <
               std::pair(b.part.data(), !b.part.empty());
    });
    std::string result;
    const char* done = text_.data();
    for (const Edit& edit : edits) {
        if (edit.part.data() < done) continue;
        result.append(done, edit.part.data()).append(edit.replacement);
        done = edit.part.data() + edit.part.size();
    }
    return result.append(done, text_.data() + text_.size());
}

}  // namespace clinic::sim
