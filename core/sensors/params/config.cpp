#include "core/sensors/params/config.h"

#include "core/sensors/sensor_kind.h"

namespace rigsight {

bool Config::has(std::string_view key) const {
    return kind_.findParam(key) != nullptr;
}

std::string Config::storedKey(std::string_view key) const {
    return kind_.inRepeat(key, repeat_);
}

bool Config::stated(std::string_view key) const {
    return settings_.contains(storedKey(key));
}

Setting Config::value(std::string_view key) const {
    if (const auto own = settings_.find(storedKey(key)); own != settings_.end())
        return own->second;
    const Param* param = kind_.findParam(key);
    if (!param)
        throw std::logic_error("a " + kind_.name + " has no parameter " + std::string(key));
    return param->derive ? Setting(param->derive(*this)) : param->initial;
}

} // namespace rigsight
