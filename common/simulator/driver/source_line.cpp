#include "simulator/driver/source_line.hpp"

#include "support/text.hpp"

namespace clinic::sim {

std::string_view SourceLine::text() const {
    return file == nullptr ? std::string_view() : line_at(file->text, number);
}

Finding SourceLine::finding(Severity severity, std::string kind, std::string message,
                            std::string advice) const {
    Finding finding;
    finding.kind = std::move(kind);
    finding.severity = severity;
    finding.message = std::move(message);
    finding.advice = std::move(advice);
    if (file == nullptr) return finding;
    finding.file = file->name;
    finding.line = number;
    finding.source = text();
    return finding;
}

}  // namespace clinic::sim
