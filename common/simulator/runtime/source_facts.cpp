#include "simulator/runtime/source_facts.hpp"

#include "simulator/include/clinic/source_facts.h"

namespace clinic::sim {
namespace {

const char* encoded_findings = nullptr;

std::vector<DeviceVariable>& declared_variables() {
    static auto* all = new std::vector<DeviceVariable>;
    return *all;
}

const DeviceVariable* declaration_of(const Region* region) {
    if (region == nullptr || region->space != Space::variable) return nullptr;
    for (const DeviceVariable& variable : declared_variables()) {
        if (variable.name == region->name) return &variable;
    }
    return nullptr;
}

}  // namespace

DeviceVariableFact::DeviceVariableFact(const char* name, bool constant, const char* file,
                                       int line) {
    Place place{nullptr, line};
    for (const EmbeddedSource* source : source_files()) {
        if (source->name == file) place.file = source;
    }
    declared_variables().push_back({name, constant, place});
    notify(&Observer::on_source_fact);
}

FindingsFact::FindingsFact(const char* json) {
    encoded_findings = json;
    notify(&Observer::on_source_fact);
}

const std::vector<DeviceVariable>& device_variables() {
    return declared_variables();
}

bool is_device_variable(const Region* region) {
    return declaration_of(region) != nullptr ||
           (region != nullptr && region->space == Space::variable && region->on_device);
}

bool writes_constant(const Access& access) {
    if (access.touch == Touch::read) return false;
    const DeviceVariable* variable = declaration_of(access.region);
    return variable != nullptr && variable->constant && !access.region->address_fetched;
}

const char* findings_of_build() {
    return encoded_findings;
}

}  // namespace clinic::sim
