#include "report/text/finding_text.hpp"

#include "support/format.hpp"

namespace clinic {

std::string to_text(const Finding& finding, bool colour) {
    std::string severity = name_of(finding.severity);
    if (colour)
        severity =
            sformat("\033[1;{}m{}\033[0m", finding.severity == Severity::error ? 31 : 36, severity);
    const std::string place =
        finding.line > 0 ? sformat("{}:{}", finding.file, finding.line) : finding.file;

    std::string text = sformat("{}: {}: {} [{}]\n", place, severity, finding.message, finding.kind);
    if (!finding.source.empty()) text += sformat("{:5} | {}\n", finding.line, finding.source);
    for (const std::string& detail : finding.details) text += sformat("      | {}\n", detail);
    if (!finding.advice.empty()) {
        const std::string lesson =
            finding.lesson.empty() ? "" : sformat(" (lesson {})", finding.lesson);
        text += sformat("      = {}{}\n", finding.advice, lesson);
    }
    return text;
}

}  // namespace clinic
