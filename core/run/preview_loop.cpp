#include "core/run/preview_loop.h"

#include "core/run/frame.h"

#include <utility>

namespace rigsight {
namespace {

std::vector<PreviewPane> panesOf(const Measurement& measurement) {
    std::vector<PreviewPane> panes;
    for (const Reading& reading : measurement.readings) {
        if (const auto* image = std::get_if<ImageReading>(&reading.data))
            panes.push_back({reading.name, falseColour(*image), *image, {}});
        else if (const auto* boxes = std::get_if<BoxesReading>(&reading.data))
            panes.push_back({reading.name, falseColour(boxes->picture), boxes->picture, boxes->boxes});
    }
    return panes;
}

} // namespace

PreviewLoop::PreviewLoop(Listener listener)
    : listener_(std::move(listener)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void PreviewLoop::request(Request request) {
    const std::scoped_lock lock(mutex_);
    pending_ = std::move(request);
    wake_.notify_one();
}

bool PreviewLoop::superseded() {
    const std::scoped_lock lock(mutex_);
    return pending_.has_value();
}

void PreviewLoop::run(const std::stop_token& stop) {
    while (true) {
        std::unique_lock lock(mutex_);
        if (!wake_.wait(lock, stop, [this] { return pending_.has_value(); }) || stop.stop_requested())
            return;
        const Request request = *std::exchange(pending_, std::nullopt);
        lock.unlock();
        render(request, stop);
    }
}

void PreviewLoop::render(const Request& request, const std::stop_token& stop) {
    std::vector<const Sensor*> sensors;
    for (const Sensor& sensor : request.world->sensors)
        if (canMeasure(sensor))
            sensors.insert(sensor.id == request.urgentSensorId ? sensors.begin() : sensors.end(), &sensor);

    Frame frame(request.world, *request.assets, request.overrides, {.measure = {.clouds = false}});
    listener_.onScene(frame.scene());
    for (const Sensor* sensor : sensors) {
        Preview preview{sensor->id};
        try {
            preview.panes = panesOf(frame.measure(*sensor));
        } catch (const std::exception& error) {
            preview.failure = diagnosticOf(error).message;
        }
        listener_.onPreview(std::move(preview));
        if (stop.stop_requested() || superseded())
            return;
    }
}

} // namespace rigsight
