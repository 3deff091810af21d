#pragma once

#include "tests/support/scratch.h"

#include <map>

namespace rigsight {

/// A zip archive of those files, by name.
std::string zipOf(const std::map<std::string, std::string>& files);

/// Serves models on loopback by Fuel's download route, and gives the test an empty cache of its own.
class FuelServer {
public:
    enum class Manner { Direct, ByLink, Silent };

    FuelServer();
    ~FuelServer();
    FuelServer(const FuelServer&) = delete;
    FuelServer& operator=(const FuelServer&) = delete;

    /// As version 3. Returns the model's URI.
    std::string publish(const std::string& name, std::string archive, Manner manner = Manner::Direct);
    std::string uriOf(const std::string& name) const;
    int requests() const;
    const fs::path& cache() const { return cache_.folder(); }

private:
    struct Running;

    Scratch cache_;
    Variable cacheVariable_{"GZ_FUEL_CACHE_PATH", cache_.folder()};
    Variable noProxy_{"no_proxy", "127.0.0.1"};
    std::unique_ptr<Running> running_;
};

} // namespace rigsight
