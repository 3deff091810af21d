#include "core/optics/calibration_files.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/text/source_set.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/yaml/yaml_reader.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace rigsight {
namespace {

/// One top-level key of any of the formats: a word, or the numbers of a scalar, list or matrix.
struct Entry {
    std::string text;
    int line = 0;
    double statedCount = 0; ///< A matrix's rows times its columns; 0 where it has none.
};
using Entries = std::map<std::string, Entry>; ///< Keyed by `plainKey`.

/// The names that different tools give to one entry.
using Keys = std::vector<std::string>;

/// Normalises a key, because tools spell the same one as `camera_matrix`, `cameraMatrix` and `Camera_Matrix`.
std::string plainKey(std::string_view key) {
    return replaceAll(toLower(key), "_", "");
}

Entries entriesOf(const YAML::Node& map) {
    Entries entries;
    for (const auto& pair : map) {
        const YAML::Node value =
            pair.second.IsMap() && pair.second["data"] ? pair.second["data"] : YAML::Node(pair.second);
        Entry& entry = entries[plainKey(pair.first.Scalar())] = {value.Scalar(), pair.first.Mark().line + 1};
        if (pair.second.IsMap() && pair.second["rows"] && pair.second["cols"])
            entry.statedCount = pair.second["rows"].as<double>(0) * pair.second["cols"].as<double>(0);
        if (!value.IsSequence())
            continue;
        for (const YAML::Node& item : value) {
            entry.text += " " + item.Scalar();
            for (size_t i = 0; item.IsSequence() && i < item.size(); ++i) // a matrix as a list of rows
                entry.text += " " + item[i].Scalar();
        }
    }
    return entries;
}

class CalibrationReader {
public:
    CalibrationReader(const fs::path& file, std::string camera)
        : file_(file.string()), camera_(std::move(camera)) {
        SourceSet sources;
        const FileId id = sources.open(file);
        if (!trim(sources.file(id).text()).starts_with('<')) {
            readYaml(sources.file(id).text());
            return;
        }
        const std::vector<Element> roots = parseXml(sources, id);
        for (const Element& child : roots.front().children)
            entries_[plainKey(child.name)] = {child.child("data") ? child.childText("data")
                                                                  : child.value.text,
                                              sources.locate(child.span).line,
                                              parseNumber(child.childText("rows")).value_or(0) *
                                                  parseNumber(child.childText("cols")).value_or(0)};
    }

    std::vector<std::string> cameras() const {
        return find({"M2", "K2"}) ? std::vector<std::string>{"1", "2"} : chain_;
    }

    Calibration read() const {
        Calibration calibration = entries_.contains("intrinsics") ? readKalibr() : readMatrices();
        if (calibration.fx <= 0 || calibration.fy <= 0)
            fail(find({"intrinsics", "camera_matrix"}),
                 "the focal lengths must be above 0; is this camera calibrated?");
        return calibration;
    }

    bool mayBeFisheye() const {
        const auto values = numbers(distortionKeys(), 0);
        return values.size() == 4 && values != std::vector<double>(4) &&
               !find({"distortion_model", "fisheye_model"});
    }

private:
    [[noreturn]] void fail(const Entry* entry, const std::string& message) const {
        throw Failure({file_, entry ? entry->line : 1}, "calibration-invalid", message);
    }

    void readYaml(std::string text) {
        if (text.starts_with("%YAML:")) // OpenCV's first line, which is not YAML
            text[0] = '#';
        const YAML::Node root = loadYaml(text, file_);
        if (!root.IsMap())
            fail(nullptr, "this is not a ROS, OpenCV or Kalibr calibration");
        entries_ = entriesOf(root);
        while (entries_.contains(fmt::format("cam{}", chain_.size())))
            chain_.push_back(fmt::format("cam{}", chain_.size()));
        if (chain_.empty())
            return;
        const std::string name = camera_.empty() ? "cam0" : camera_;
        if (!root[name] || !root[name].IsMap())
            fail(nullptr,
                 fmt::format("the file has no camera {}; Kalibr's are cam0, cam1 and so on", inQuotes(name)));
        entries_ = entriesOf(root[name]);
    }

    const Entry* find(const Keys& keys) const {
        for (const std::string& key : keys)
            if (const auto found = entries_.find(plainKey(key)); found != entries_.end())
                return &found->second;
        return nullptr;
    }

    /// Returns the numbers under the first of `keys` that the file has. A `count` of 0 accepts any number of
    /// values, and gives an empty list when no key is found.
    std::vector<double> numbers(const Keys& keys, size_t count) const {
        const Entry* entry = find(keys);
        if (!entry && count > 0)
            fail(nullptr, fmt::format("the file has no {}", keys.front()));
        const auto values = parseNumbers(entry ? entry->text : "");
        if (entry && hasDecimalComma(entry->text))
            fail(entry, keys.front() + " has a decimal comma; write a point");
        // In a YAML list, a decimal comma makes two numbers of one.
        const double stated = entry ? entry->statedCount : 0;
        if (const double wanted = count > 0 ? static_cast<double>(count) : stated;
            values && wanted > 0 && static_cast<double>(values->size()) > wanted)
            fail(entry, fmt::format("{} has {} where {} are needed; check for a decimal comma", keys.front(),
                                    counted(values->size(), "number"), wanted));
        if (entry && (!values || (count > 0 && values->size() != count) ||
                      std::ranges::any_of(*values, [](double v) { return std::abs(v) > 1e9; })))
            fail(entry, fmt::format("{} is not {}", keys.front(),
                                    count > 0 ? counted(count, "number") : "a list of numbers"));
        return values.value_or(std::vector<double>());
    }

    std::string word(const std::string& key) const {
        return find({key}) ? toLower(trim(find({key})->text)) : "";
    }

    void setDistortion(Calibration& calibration, const Keys& keys) const {
        const std::string model = word("distortion_model");
        const bool fisheye =
            model == "equidistant" || model == "equi" || model == "fisheye" || word("fisheye_model") == "1";
        if (!fisheye && !model.empty() && model != "plumb_bob" && model != "rational_polynomial" &&
            model != "radtan" && model != "none")
            fail(find({"distortion_model"}), fmt::format("the distortion model {} is not one of plumb_bob, "
                                                         "rational_polynomial, radtan and equidistant",
                                                         inQuotes(model)));
        if (!find(keys) && model != "none")
            fail(nullptr, fmt::format("the file has no {}; write zeros there for a lens with no distortion",
                                      keys.front()));
        std::vector<double> values = numbers(keys, 0);
        while (!values.empty() && values.back() == 0)
            values.pop_back();
        if (values.size() > (fisheye ? 4 : 8))
            fail(find(keys),
                 fisheye
                     ? "a fisheye has four coefficients"
                     : "the coefficients past the eighth, for a thin prism or a tilted sensor, must be 0");
        const bool rational = values.size() > 5;
        values.resize(rational ? 8 : 5);
        calibration.distortionModel = rational ? "rational_polynomial" : "plumb_bob";
        if (fisheye) {
            values.resize(4);
            calibration.distortionModel = "equidistant";
        }
        calibration.distortion = std::move(values);
    }

    Calibration readKalibr() const {
        if (const std::string model = word("camera_model"); !model.empty() && model != "pinhole")
            fail(
                find({"camera_model"}),
                fmt::format("the camera model is {}; Rigsight reads only Kalibr's pinhole", inQuotes(model)));
        const std::vector<double> k = numbers({"intrinsics"}, 4);
        const std::vector<double> size = numbers({"resolution"}, 2);
        Calibration calibration{static_cast<int>(size[0]), static_cast<int>(size[1]), k[0], k[1], k[2], k[3]};
        setDistortion(calibration, {"distortion_coeffs"});
        return calibration;
    }

    std::string cameraNumber() const { return camera_.empty() ? "1" : camera_; }

    /// Returns the keys to try: `single`, for a file with one camera, unless a camera was chosen; then each
    /// of `letters` with the camera's number, as in OpenCV's stereo files (`M1`, `D2`).
    Keys keysFor(Keys single, const Keys& letters) const {
        single.resize(camera_.empty() ? single.size() : 0);
        for (const std::string& letter : letters)
            single.push_back(letter + cameraNumber());
        return single;
    }

    Keys distortionKeys() const {
        return keysFor({"distortion_coefficients", "distortion_coeffs", "dist_coeffs", "dist_coeff",
                        "distortion", "dist", "D"},
                       {"D"});
    }

    /// The last row of K is 0 0 1, and that of P is 0 0 1 and an offset.
    void requireUpperTriangle(const Keys& keys, const std::vector<double>& matrix) const {
        const size_t columns = matrix.size() / 3;
        const double* last = &matrix[2 * columns];
        if (std::abs(matrix[columns]) + std::abs(last[0]) + std::abs(last[1]) + std::abs(last[2] - 1) > 1e-6)
            fail(find(keys), fmt::format("{} must have 0 below its diagonal and 1 in its last row, which is "
                                         "{}; it may be transposed, as MATLAB writes it",
                                         keys.front(), formatNumbers(std::span(last, 3))));
    }

    Calibration readMatrices() const {
        const std::string number = cameraNumber();
        if (!camera_.empty() && !find({"M" + number, "K" + number}))
            fail(nullptr, fmt::format("the file has no camera {}; it has {}", inQuotes(camera_),
                                      cameras().empty() ? "only one" : "1 and 2"));
        const Keys matrices = keysFor({"camera_matrix", "K", "mtx", "intrinsic_matrix"}, {"M", "K"});
        const std::vector<double> k = numbers(matrices, 9);
        if (k[0] > 0)
            requireUpperTriangle(matrices, k);
        Calibration calibration{.fx = k[0], .fy = k[4], .cx = k[2], .cy = k[5], .skew = k[1]};
        std::vector<double> size(2);
        if (find({"image_width", "width"}))
            size = {numbers({"image_width", "width"}, 1)[0], numbers({"image_height", "height"}, 1)[0]};
        else if (const Keys sizes{"image_size", "resolution", "size"}; find(sizes))
            size = numbers(sizes, 2);
        calibration.width = static_cast<int>(size[0]);
        calibration.height = static_cast<int>(size[1]);
        setDistortion(calibration, distortionKeys());

        // Without a P, OpenCV's R is the rotation between two cameras, so R is a rectification only beside a
        // P.
        const Keys projections = keysFor({"projection_matrix", "P"}, {"P"});
        const Keys rectifications = keysFor({"rectification_matrix", "R"}, {"R"});
        if (!find(projections))
            return calibration;
        const Keys own = find({"P" + number}) ? Keys{"R" + number} : rectifications;
        if (const auto p = numbers(projections, 12);
            p[0] > 0 && p[5] > 0 && p != calibration.projectionMatrix()) {
            requireUpperTriangle(projections, p);
            calibration.projection = p;
        }
        if (const auto r = find(own) ? numbers(own, 9) : std::vector<double>(9);
            r[8] != 0 && r != calibration.rectificationMatrix())
            calibration.rectification = r;
        return calibration;
    }

    std::string file_;
    std::string camera_;
    Entries entries_;
    std::vector<std::string> chain_; ///< Kalibr's cameras.
};

/// Formats numbers with a decimal point in each, because Kalibr reads YAML 1.1, where `1e-05` is a string.
std::string yamlList(const std::vector<double>& numbers) {
    std::vector<std::string> words;
    for (const double number : numbers) {
        std::string word = formatNumber(number);
        words.push_back(word.find('.') == std::string::npos
                            ? word.insert(std::min(word.find('e'), word.size()), ".0")
                            : word);
    }
    return "[" + join(words, ", ") + "]";
}

std::string yamlMatrix(std::string_view key, size_t rows, const std::vector<double>& data, bool forOpenCv) {
    return fmt::format("{}:{}\n  rows: {}\n  cols: {}\n{}  data: {}\n", key,
                       forOpenCv ? " !!opencv-matrix" : "", rows, data.size() / rows,
                       forOpenCv ? "  dt: d\n" : "", yamlList(data));
}

/// Whether two cameras' fields of view share a direction, treating each as a cone as wide as its image.
bool viewsOverlap(const ChainCamera& a, const ChainCamera& b) {
    const auto halfAngleOf = [](const Calibration& c) {
        return c.distortionModel == "equidistant" ? c.width / (2 * c.fx) : std::atan(c.width / (2 * c.fx));
    };
    const double cosine = a.worldFromOptical.linear().col(2).dot(b.worldFromOptical.linear().col(2));
    return std::acos(std::clamp(cosine, -1.0, 1.0)) < halfAngleOf(a.calibration) + halfAngleOf(b.calibration);
}

void requireCoefficients(const Calibration& c) {
    if (c.distortion.empty())
        throw Failure({}, "export-unsupported",
                      fmt::format("no calibration format holds an {} lens", c.distortionModel));
}

std::string kalibrText(const std::vector<ChainCamera>& cameras, size_t number) {
    const Calibration& c = cameras[number].calibration;
    requireCoefficients(c);
    std::vector<std::string> overlaps;
    for (size_t other = 0; other < cameras.size(); ++other)
        if (other != number && viewsOverlap(cameras[number], cameras[other]))
            overlaps.push_back(std::to_string(other));
    std::vector<double> coefficients = c.distortion;
    if (c.skew != 0 ||
        std::any_of(coefficients.begin() + 4, coefficients.end(), [](double k) { return k != 0; }))
        throw Failure({}, "export-unsupported",
                      "Kalibr has no skew, and no radial coefficient after k2; export for ros or opencv");
    coefficients.resize(4);
    return fmt::format(
        "cam{}:\n  camera_model: pinhole\n  intrinsics: {}\n  distortion_model: {}\n  "
        "distortion_coeffs: {}\n  resolution: [{}, {}]\n  rostopic: {}\n  cam_overlaps: [{}]\n",
        number, yamlList({c.fx, c.fy, c.cx, c.cy}),
        c.distortionModel == "equidistant" ? "equidistant" : "radtan", yamlList(coefficients), c.width,
        c.height, yamlQuoted(cameras[number].topic), join(overlaps, ", "));
}

} // namespace

Calibration readCalibration(const fs::path& file, const std::string& camera) {
    return CalibrationReader(file, camera).read();
}

bool mayBeFisheye(const fs::path& file, const std::string& camera) {
    return CalibrationReader(file, camera).mayBeFisheye();
}

std::vector<std::string> camerasIn(const fs::path& file) {
    return CalibrationReader(file, "").cameras();
}

std::vector<std::string> calibrationFormats() {
    return {"ros", "opencv", "kalibr"};
}

std::string calibrationText(const Calibration& calibration, std::string_view format,
                            const std::string& cameraName) {
    const Calibration& c = calibration;
    requireCoefficients(c);
    if (format == "kalibr")
        return kalibrText({{.calibration = c, .topic = "/" + cameraName + "/image_raw"}}, 0);
    const bool openCv = format == "opencv";
    YAML::Emitter name;
    name << YAML::DoubleQuoted << cameraName;
    std::string text = fmt::format("{}image_width: {}\nimage_height: {}\ncamera_name: {}\n",
                                   openCv ? "%YAML:1.0\n---\n" : "", c.width, c.height, name.c_str());
    text += yamlMatrix("camera_matrix", 3, c.cameraMatrix(), openCv);
    text += fmt::format("distortion_model: {}\n", c.distortionModel) +
            yamlMatrix("distortion_coefficients", 1, c.distortion, openCv);
    if (openCv && c.projection.empty() && c.rectification.empty())
        return text;
    return text + yamlMatrix("rectification_matrix", 3, c.rectificationMatrix(), openCv) +
           yamlMatrix("projection_matrix", 3, c.projectionMatrix(), openCv);
}

std::string kalibrChainText(const std::vector<ChainCamera>& cameras) {
    std::string text = kalibrText(cameras, 0);
    for (size_t i = 1; i < cameras.size(); ++i) {
        text += kalibrText(cameras, i) + "  T_cn_cnm1:\n";
        const Eigen::Matrix4d fromPrevious =
            ((cameras[i].worldFromOptical.inverse() * cameras[i - 1].worldFromOptical).matrix().array() *
             1e12)
                    .round() /
                1e12 +
            0.0;
        for (const auto& row : fromPrevious.rowwise())
            text += "  - " + yamlList({row.begin(), row.end()}) + "\n";
    }
    return text;
}

} // namespace rigsight
