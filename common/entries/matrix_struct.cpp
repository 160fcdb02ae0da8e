#include "entries/matrix_struct.hpp"

#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {

namespace {

/// For one struct that holds all the arguments: each member becomes a parameter.
StructAdapter spread_adapter(const std::string& function, const sim::PlainStruct& all) {
    std::vector<std::string> members = all.pointers;
    members.insert(members.end(), all.numbers.begin(), all.numbers.end());
    std::string parameters;
    std::string assignments;
    for (const std::string& member : members) {
        parameters +=
            sformat("{0}decltype({1}::{2}) {2}", parameters.empty() ? "" : ", ", all.name, member);
        assignments += sformat("clinic_all.{0} = {0}; ", member);
    }
    return {sformat("[]({}) {{ ::{} clinic_all{{}}; {}::{}(clinic_all); }}", parameters, all.name,
                    assignments, function),
            members};
}

}  // namespace

std::optional<StructAdapter> struct_adapter_for(const sim::DefinedFunction& function) {
    if (function.sole_struct && function.parameters.size() == 1 &&
        function.sole_struct->pointers.size() == 3)
        return spread_adapter(function.name, *function.sole_struct);
    if (!function.sole_struct || function.parameters.size() != 3) return std::nullopt;
    const auto& [type, pointers, numbers] = *function.sole_struct;
    if (pointers.size() != 1) return std::nullopt;

    std::string height;
    std::string width;
    std::string sizes;
    bool has_stride = false;
    for (const std::string& member : numbers) {
        if (matches_any(member, "[Hh]eight h *[Rr]ows row")) {
            height = member;
            sizes += sformat("a.{0} = c.{0} = m; b.{0} = k;", member);
        } else if (matches_any(member, "[Ww]idth w *[Cc]ols col *[Cc]olumns")) {
            width = member;
            sizes += sformat("b.{0} = c.{0} = n; a.{0} = k;", member);
        } else if (function.uses({member})) {
            if (member != "stride") return std::nullopt;
            has_stride = true;
        }
    }
    if (height.empty() || width.empty()) return std::nullopt;

    const std::vector<std::string>& names = function.parameters;
    std::vector<std::string> parameters = names;
    parameters.insert(parameters.end(),
                      {names[0] + "." + height, names[1] + "." + width, names[0] + "." + width});
    // A stride may be a row's length or a column's, so it is found as any leading dimension is.
    if (has_stride) {
        sizes += "a.stride = lda; b.stride = ldb; c.stride = ldc;";
        for (const std::string& name : names) parameters.push_back(name + ".stride");
    }

    // The inputs are const, so that only the last struct is tried as the result.
    const std::string pointer = sformat("decltype({}::{})", type, pointers.front());
    return StructAdapter{
        sformat("[](const std::remove_pointer_t<{0}>* x, const std::remove_pointer_t<{0}>* y, "
                "{0} z, int m, int n, int k{5}) {{ ::{1} a{{}}, b{{}}, c{{}}; "
                "a.{2} = ({0})x; b.{2} = ({0})y; c.{2} = z; {3} ::{4}(a, b, c); }}",
                pointer, type, pointers.front(), sizes, function.name,
                has_stride ? ", int lda, int ldb, int ldc" : ""),
        parameters};
}

}  // namespace clinic
