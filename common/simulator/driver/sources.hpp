/// @file
/// The learner's files, and their rewritten copies.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/driver/compile.hpp"
#include "simulator/driver/rewrite.hpp"

namespace clinic::sim {

/// A source or a header of the learner's.
struct SourceFile {
    std::filesystem::path path;  ///< As it was given, or found.
    std::string name;            ///< What messages and findings call it.
    std::string text;            ///< As the learner wrote it.
    std::string copy;            ///< The name of its rewritten copy.
    bool uses_cuda = false;      ///< It, or a header of its, has a kernel or includes CUDA.
};

/// Reads files and the headers that they include, and rewrites each. It writes no file.
class Sources {
public:
    /// The build must outlive this object.
    explicit Sources(const Build& build);

    /// Reads and rewrites a file, unless that was done before. Throws BadInput.
    const SourceFile& add(const std::filesystem::path& path);

    /// All that were read.
    [[nodiscard]] const std::deque<SourceFile>& files() const { return files_; }
    /// Whether one of them has this text, even if only in a comment.
    [[nodiscard]] bool contain(std::string_view text) const;
    /// What the compiler is to find in one folder, by name: the copies, and stand-ins for headers.
    [[nodiscard]] const std::map<std::string, std::string>& copies() const { return copies_; }
    /// The build's include folders, without those of a real toolkit.
    [[nodiscard]] const std::vector<std::filesystem::path>& include_dirs() const {
        return include_dirs_;
    }
    /// The toolkit's headers that the files include.
    [[nodiscard]] const std::set<std::string>& toolkit_headers() const { return toolkit_headers_; }
    /// The headers that were not found, and were taken to be empty.
    [[nodiscard]] const std::set<std::string>& forgiven_headers() const { return forgiven_; }
    /// Whether one of the files has a function that is optimised.
    [[nodiscard]] bool optimizes() const { return optimizes_; }

private:
    std::optional<std::string> resolve(const Include& include, SourceFile& includer);
    [[nodiscard]] std::optional<std::filesystem::path> find(const Include& include,
                                                            const SourceFile& includer) const;
    std::string forgive(const std::string& header);
    [[nodiscard]] std::string name_for(const std::filesystem::path& path) const;

    const Build& build_;
    std::vector<std::filesystem::path> include_dirs_;
    Rewriter rewriter_;
    std::deque<SourceFile> files_;  // A deque, since it grows while its elements are in use.
    std::map<std::string, std::string> copies_;
    std::set<std::string> toolkit_headers_;
    std::set<std::string> forgiven_;
    bool optimizes_ = false;
};

}  // namespace clinic::sim
