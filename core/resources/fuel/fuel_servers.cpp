#include "core/resources/fuel/fuel_servers.h"

#include "core/base/files/files.h"
#include "core/base/text.h"
#include "core/resources/fuel/fuel_cache.h"
#include "core/text/yaml/yaml_reader.h"

namespace rigsight {

FuelServers FuelServers::configured() {
    FuelServers servers;
    servers.hosts_ = {"fuel.gazebosim.org", "fuel.ignitionrobotics.org"};
    const char* home = std::getenv("HOME");
    for (const char* below : {".gz/fuel/config.yaml", ".ignition/fuel/config.yaml"})
        if (const fs::path file = fs::path(home ? home : "") / below; file.is_absolute() && isFile(file))
            for (const Yaml& server : Yaml::parseForeign(readFile(file), file)["servers"].items())
                servers.add(server.need("url").text());
    return servers;
}

void FuelServers::add(std::string_view server) {
    if (const size_t mark = server.find("://"); mark != std::string_view::npos)
        server.remove_prefix(mark + 3);
    hosts_.insert(toLower(server.substr(0, server.find('/'))));
}

bool FuelServers::allows(const FuelUri& uri) const {
    return hosts_.contains(toLower(uri.host));
}

} // namespace rigsight
