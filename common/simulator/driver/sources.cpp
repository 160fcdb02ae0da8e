#include "simulator/driver/sources.hpp"

#include <strings.h>

#include <algorithm>

#include "simulator/driver/stand_ins.hpp"
#include "simulator/driver/toolkit.hpp"
#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

namespace fs = std::filesystem;

/// Stands in for a header that we lack, so that an include whose names go unused costs nothing.
constexpr const char* empty_header = "clinic_empty.h";

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// An installed library is not the learner's code, even if `-I` names it.
bool is_installed(const fs::path& path) {
    return matches_any(fs::absolute(path).lexically_normal().string(),
                       "/usr/include/* /usr/local/include/* /usr/lib/*");
}

/// Windows ignores case, so its programs often include a header by a slightly different name.
std::optional<fs::path> find_in_any_case(const fs::path& path) {
    const fs::path folder = path.parent_path();
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder / ".", ignored)) {
        const fs::path name = entry.path().filename();
        if (strcasecmp(name.c_str(), path.filename().c_str()) == 0 && is_file(entry.path()))
            return folder / name;
    }
    return std::nullopt;
}

bool has_device_code(std::string_view text) {
    return mentions(tokenize(text).code,
                    {"__global__", "__device__", "dim3", "cudaMalloc", "CLINIC_KERNEL"});
}

}  // namespace

Sources::Sources(const Build& build) : build_(build) {
    for (const fs::path& dir : build.include_dirs) {
        if (!is_toolkit_folder(dir)) include_dirs_.push_back(dir);
    }
    for (const std::string& definition : build.definitions) rewriter_.define(definition);
    copies_[empty_header] = "";
}

const SourceFile& Sources::add(const fs::path& path) {
    for (const SourceFile& known : files_) {
        if (same_file(known.path, path)) return known;
    }
    std::string text = read_text(path);
    if (text.find('\0') < text.find_last_not_of('\0'))
        throw BadInput(sformat("{} is not source code: it holds binary data", path.string()));
    // A notebook's cell starts with a line such as `%%writefile a.cu`.
    if (const std::size_t start = text.find_first_not_of(" \n");
        start != std::string::npos && text.compare(start, 2, "%%") == 0)
        text.insert(start, "//");
    // It is listed before its headers are read, since one of them may include it again.
    files_.push_back(
        {path, name_for(path), std::move(text), sformat("clinic_{}.h", files_.size())});
    SourceFile& file = files_.back();
    const std::string code = rewriter_.rewrite(
        file.text, [&](const Include& include) { return resolve(include, file); });
    file.uses_cuda = file.uses_cuda || has_device_code(code);
    optimizes_ = optimizes_ || has_optimized_function(code);
    copies_[file.copy] = sformat("#line 1 {}\n{}\n\n", string_literal(file.name), code);
    return file;
}

bool Sources::contain(std::string_view text) const {
    return std::ranges::any_of(
        files_, [&](const SourceFile& file) { return file.text.find(text) != std::string::npos; });
}

std::optional<std::string> Sources::resolve(const Include& include, SourceFile& includer) {
    Include plain = include;
    std::replace(plain.name.begin(), plain.name.end(), '\\', '/');
    const std::optional<fs::path> path = find(plain, includer);
    const std::string name = below_include_folder(plain.name);

    // A learner may have a header of their own that is called `mma.h` or `helper_cuda.h`.
    const bool own = path && !is_installed(*path);
    if (is_toolkit_header(name) && (!own || is_toolkit_folder(path->parent_path()))) {
        includer.uses_cuda = true;
        toolkit_headers_.insert(name);
        const std::string ours = simulator_header_for(name);
        return ours.empty() ? string_literal(empty_header) : sformat("<{}>", ours);
    }
    if (own) {
        const SourceFile& header = add(*path);
        includer.uses_cuda = includer.uses_cuda || header.uses_cuda;
        return string_literal(header.copy);
    }
    if (!path && is_dispensable_header(name)) return string_literal(empty_header);
    if (!path && include.quoted && build_.forgive_missing) return forgive(plain.name);
    if (plain.name != include.name) return string_literal(plain.name);
    return std::nullopt;
}

/// Only the compiler knows whether it is one of its own, such as "float.h".
std::string Sources::forgive(const std::string& header) {
    const std::string stub = sformat("clinic_maybe_{}.h", std::hash<std::string>()(header));
    copies_[stub] = sformat("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", header);
    if (fs::path(header).has_extension() && !is_file(fs::path("/usr/include") / header))
        forgiven_.insert(header);
    return string_literal(stub);
}

std::optional<fs::path> Sources::find(const Include& include, const SourceFile& includer) const {
    fs::path beside = includer.path.parent_path() / include.name;
    if (include.quoted && is_file(beside)) return beside;
    for (const fs::path& dir : include_dirs_) {
        if (is_file(dir / include.name)) return dir / include.name;
    }
    // `"math.h"` must not find a `Math.h` of the learner's.
    if (!include.quoted || is_file(fs::path("/usr/include") / include.name)) return std::nullopt;
    return find_in_any_case(beside);
}

std::string Sources::name_for(const fs::path& path) const {
    if (const auto named = build_.names.find(path); named != build_.names.end())
        return named->second;
    if (!build_.names_relative_to.empty()) {
        const fs::path relative = fs::relative(path, build_.names_relative_to);
        if (!relative.empty() && *relative.begin() != "..") return relative.string();
    }
    const bool given =
        std::find(build_.sources.begin(), build_.sources.end(), path) != build_.sources.end();
    return (given ? path : path.lexically_normal()).string();
}

}  // namespace clinic::sim
