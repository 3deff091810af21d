#include "python/native/frames.h"

#include "core/datasets/files/image_files.h"

namespace rigsight {
namespace {

/// Memory that NumPy reads through the buffer protocol, which unlike its C interface is the same in every
/// release.
struct SharedBuffer {
    std::shared_ptr<const void> owner;
    void* data;
    py::ssize_t itemSize;
    std::string format;
    std::vector<py::ssize_t> shape, strides;
};

/// `step` is the bytes from one element of the last axis to the next.
template <typename Number>
py::object arrayAt(std::shared_ptr<const void> owner, const void* data, const std::vector<py::ssize_t>& shape,
                   py::ssize_t step = sizeof(Number)) {
    std::vector<py::ssize_t> strides(shape.size());
    for (size_t axis = shape.size(); axis-- > 0;)
        strides[axis] = std::exchange(step, step * shape[axis]);
    static const py::handle asArray = py::object(py::module_::import("numpy").attr("asarray")).release();
    // Each rendering makes its own images, so Python may write to them.
    return asArray(SharedBuffer{std::move(owner), const_cast<void*>(data), sizeof(Number),
                                py::format_descriptor<Number>::format(), shape, strides});
}

/// `row` is the shape of each element of the first axis.
template <typename Number>
py::object arrayOf(std::vector<Number> numbers, std::vector<py::ssize_t> row = {}) {
    py::ssize_t count = std::ssize(numbers);
    for (const py::ssize_t side : row)
        count /= side;
    row.insert(row.begin(), count);
    numbers.reserve(1); // a buffer may not be null
    const auto owner = std::make_shared<const std::vector<Number>>(std::move(numbers));
    return arrayAt<Number>(owner, owner->data(), row);
}

template <typename Number, typename Pixel>
py::object pixelsAs(const SharedImage<Pixel>& image) {
    std::vector<py::ssize_t> shape{image->height(), image->width()};
    if constexpr (!std::is_same_v<Pixel, Number>)
        shape.push_back(sizeof(Pixel) / sizeof(Number));
    return arrayAt<Number>(image, image->data(), shape);
}

template <typename Pixel>
py::object arrayOf(const SharedImage<Pixel>& image) {
    if constexpr (std::is_same_v<Pixel, Rgb8>)
        return pixelsAs<uint8_t>(image);
    else if constexpr (std::is_same_v<Pixel, LabelPixel>)
        return pixelsAs<uint16_t>(image);
    else if constexpr (std::is_same_v<Pixel, Vec3f>)
        return pixelsAs<float>(image);
    else
        return pixelsAs<Pixel>(image);
}

py::object arrayOf(const ImageReading& image) {
    return std::visit([](const auto& pixels) { return arrayOf(pixels); }, image.pixels);
}

py::object classesOf(const SharedImage<LabelPixel>& labels) {
    return arrayAt<uint16_t>(labels, labels->data(), {labels->height(), labels->width()}, sizeof(LabelPixel));
}

/// Collects the fields of a frame. Where a sensor has several cameras, the first one's readings fill them.
class FieldCollector {
public:
    explicit FieldCollector(py::dict& fields) : fields_(fields) { fields["readings"] = readings_; }

    void add(const std::string& name, const ImageReading& image) {
        readings_[pythonText(name)] = arrayOf(image);
        if (name.ends_with("rgb"))
            offer("rgb", readings_[pythonText(name)]);
        if (image.channel == &depthChannel || image.channel == &temperatureChannel)
            offer(image.channel == &depthChannel ? "depth" : "temperature", arrayOf(toPhysicalUnits(image)));
    }

    void add(const std::string& name, const CloudReading& cloud) {
        readings_[pythonText(name)] = arrayOf(cloud.points);
        offer("points", readings_[pythonText(name)]);
        if (cloud.intensities)
            offer("intensities", arrayOf(cloud.intensities));
        if (cloud.intensities && cloud.labels)
            offer("labels", classesOf(cloud.labels));
        if (!cloud.times.empty())
            offer("point_times", arrayOf(cloud.times));
    }

    void add(const std::string& name, const ScanReading& scan) {
        readings_[pythonText(name)] = arrayOf(scan.ranges);
        offer("ranges", readings_[pythonText(name)]);
    }

    void add(const std::string& name, const BoxesReading& reading) {
        if (reading.isAnnotation)
            return;
        if (reading.image.channel == &colourChannel)
            offer("rgb", arrayOf(reading.image));
        std::vector<int64_t> labels;
        std::vector<double> corners;
        std::vector<double> poses;
        std::vector<double> sizes;
        for (const Box& box : reading.boxes) {
            labels.push_back(box.id.label);
            corners.insert(corners.end(), {box.pixels.min().x(), box.pixels.min().y(), box.pixels.max().x(),
                                           box.pixels.max().y()});
            if (box.solid) {
                std::ranges::copy(box.solid->opticalFromBox.matrix().reshaped<Eigen::RowMajor>(),
                                  std::back_inserter(poses));
                std::ranges::copy(box.solid->size, std::back_inserter(sizes));
            }
        }
        const py::dict values(py::arg("labels") = arrayOf(labels), py::arg("edges") = arrayOf(corners, {4}));
        if (reading.solid) {
            values["poses"] = arrayOf(poses, {4, 4});
            values["sizes"] = arrayOf(sizes, {3});
        }
        readings_[pythonText(name)] = values;
    }

    void add(const std::string& name, const RecordReading& record) {
        const py::dict values;
        for (const auto& [key, value] : record.fields) {
            const auto* numbers = std::get_if<std::vector<double>>(&value);
            const auto* text = std::get_if<std::string>(&value);
            const py::object plain = text ? pythonText(*text) : py::cast(value);
            values[key.c_str()] = numbers ? arrayOf(*numbers) : plain;
            if (numbers && key == "K")
                offer("K", arrayOf(*numbers, {3}));
            if (numbers && key == "D")
                offer("D", values["D"]);
        }
        readings_[pythonText(name)] = values;
    }

    void add(const AnnotatedImage& image) {
        std::vector<float> corners;
        std::vector<int64_t> labels;
        py::list classes;
        py::list models;
        for (const Annotation& object : image.objects) {
            for (const Vec2& corner : {object.box.pixels.min(), object.box.pixels.max()})
                corners.insert(corners.end(),
                               {static_cast<float>(corner.x()), static_cast<float>(corner.y())});
            labels.push_back(object.box.id.label);
            classes.append(pythonText(object.box.className));
            models.append(pythonText(object.box.model));
        }
        offer("boxes", arrayOf(std::move(corners), {4}));
        offer("box_labels", arrayOf(std::move(labels)));
        offer("box_classes", classes);
        offer("box_models", models);
        if (image.labels) {
            offer("labels", classesOf(image.labels));
            offer("instances", arrayOf(image.instances));
        }
        if (image.depth)
            offer("depth", arrayOf(image.depth));
    }

private:
    void offer(const char* name, const py::object& value) {
        if (!fields_.contains(name))
            fields_[name] = value;
    }

    py::dict& fields_;
    py::dict readings_;
};

} // namespace

py::object arrayOf(const Pose& pose) {
    const Eigen::Matrix4d rows = pose.matrix().transpose();
    return arrayOf(std::vector(rows.data(), rows.data() + rows.size()), {4});
}

py::dict fieldsOf(const SensorOutput& output) {
    py::dict fields(py::arg("sensor") = pythonText(output.measurement.sensorName),
                    py::arg("time") = output.time, py::arg("split") = output.split,
                    py::arg("pose") = arrayOf(output.worldFromFrame));
    FieldCollector collector(fields);
    for (const Reading& reading : output.measurement.readings)
        std::visit([&](const auto& data) { collector.add(reading.name, data); }, reading.data);
    if (!output.images.empty())
        collector.add(output.images.front());
    return fields;
}

void bindFrames(py::module_& module) {
    py::class_<SharedBuffer>(module, "SharedBuffer", py::buffer_protocol())
        .def_buffer([](SharedBuffer& buffer) {
            return py::buffer_info(buffer.data, buffer.itemSize, buffer.format, std::ssize(buffer.shape),
                                   buffer.shape, buffer.strides);
        });
    py::class_<Rendering, std::shared_ptr<Rendering>>(module, "Rendering")
        .def("sensor_ids", &Rendering::sensorIds, py::arg("names"))
        .def(
            "measure",
            [](Rendering& rendering, const std::string& sensor, bool groundTruth) {
                return fieldsOf(withoutGil([&] { return rendering.measure(sensor, groundTruth); }));
            },
            py::arg("sensor"), py::arg("ground_truth"));
}

} // namespace rigsight
