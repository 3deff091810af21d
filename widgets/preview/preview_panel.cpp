#include "widgets/preview/preview_panel.h"

#include "core/run/frame.h"
#include "core/run/preview_loop.h"
#include "widgets/preview/preview_tile.h"
#include "widgets/text.h"
#include "widgets/workspace.h"

#include <QVBoxLayout>

namespace rigsight {
namespace {

constexpr int gap = 6;
constexpr double usualAspect = 4.0 / 3;

/// Fills `area` with the grid that shows the tiles largest.
void arrangeInGrid(const std::vector<PreviewTile*>& tiles, const QRect& area) {
    const auto count = static_cast<int>(tiles.size());
    QSize best;
    int columns = 1;
    for (int across = 1; across <= count; ++across) {
        const int down = (count + across - 1) / across;
        const int caption = tiles.front()->captionHeight();
        const double width =
            std::min((area.width() + gap) / static_cast<double>(across) - gap,
                     ((area.height() + gap) / static_cast<double>(down) - gap - caption) * usualAspect);
        if (across == 1 || width > best.width()) {
            best = QSize(static_cast<int>(width), static_cast<int>(width / usualAspect) + caption);
            columns = across;
        }
    }
    // Tiles share out a little spare height, so that their edges line up with the large one's.
    const int rows = (count + columns - 1) / columns;
    best.setHeight(std::min((area.height() + gap) / rows - gap, best.height() * 5 / 4));
    const int top = area.top();
    for (int i = 0; i < count; ++i)
        tiles[i]->setGeometry(
            {{area.left() + i % columns * (best.width() + gap), top + i / columns * (best.height() + gap)},
             best});
}

} // namespace

PreviewPanel::PreviewPanel(Workspace& workspace)
    : workspace_(workspace), placeholder_(wrappedLabel("", "muted")) {
    setObjectName("previews");
    setAttribute(Qt::WA_StyledBackground);
    placeholder_->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(this))->addWidget(placeholder_);
    connect(&workspace, &Workspace::changed, this, [this] { listSensors(false); });
    connect(&workspace, &Workspace::opened, this, [this] { listSensors(true); });
    connect(&workspace, &Workspace::selectionChanged, this, &PreviewPanel::arrange);
    connect(&workspace, &Workspace::previewReady, this, &PreviewPanel::display);
    listSensors(true);
}

void PreviewPanel::listSensors(bool newFile) {
    const World& world = workspace_.world();
    std::vector<SensorTiles> wanted;
    for (const Sensor& sensor : world.sensors)
        if (canMeasure(sensor))
            wanted.push_back({sensor.id, qt(world.shortName(sensor))});
    if (!newFile && std::ranges::equal(wanted, sensors_, {}, &SensorTiles::id, &SensorTiles::id))
        return;
    qDeleteAll(findChildren<PreviewTile*>());
    featured_ = nullptr;
    enlarged_ = false;
    sensors_ = std::move(wanted);
    for (SensorTiles& sensor : sensors_)
        addTile(sensor);
    placeholder_->setText(workspace_.document() ? "This file has no camera to preview."
                                                : "Open an SDF, URDF or xacro file, or drop one here.");
    placeholder_->setVisible(sensors_.empty());
    arrange();
}

void PreviewPanel::addTile(SensorTiles& sensor) {
    auto* tile = sensor.tiles.emplace_back(new PreviewTile(this));
    tile->setObjectName("preview " + sensor.name);
    tile->setTitle(sensor.name);
    connect(tile, &PreviewTile::clicked, this, [this, tile, id = sensor.id] {
        setFocus(); // finishes any typing in the inspector
        featured_ = tile;
        workspace_.select({Selection::Kind::Sensor, id});
        arrange();
    });
    connect(tile, &PreviewTile::doubleClicked, this, [this] {
        enlarged_ = !enlarged_;
        arrange();
    });
}

void PreviewPanel::display(const Preview& preview) {
    const auto sensor = std::ranges::find(sensors_, preview.sensorId, &SensorTiles::id);
    if (sensor == sensors_.end())
        return;
    while (sensor->tiles.size() < preview.panes.size())
        addTile(*sensor);
    for (size_t i = 0; i < sensor->tiles.size(); ++i) {
        if (i >= preview.panes.size()) {
            sensor->tiles[i]->setMessage(qt(preview.failure));
            continue;
        }
        sensor->tiles[i]->setPane(preview.panes[i]);
        if (preview.panes.size() > 1)
            sensor->tiles[i]->setTitle(sensor->name + " · " + qt(preview.panes[i].name));
    }
    arrange();
}

void PreviewPanel::arrange() {
    if (sensors_.empty())
        return;
    const Sensor* selected = workspace_.selectedSensor();
    std::vector<PreviewTile*> others;
    for (const SensorTiles& sensor : sensors_) {
        const bool isSelected = selected && selected->id == sensor.id;
        if (!featured_ || (isSelected && std::ranges::count(sensor.tiles, featured_) == 0))
            featured_ = sensor.tiles.front();
        for (PreviewTile* tile : sensor.tiles) {
            tile->setSelected(isSelected);
            others.push_back(tile);
        }
    }
    std::erase(others, featured_);
    for (PreviewTile* tile : others)
        tile->setVisible(!enlarged_);
    featured_->show();

    QRect area = rect().adjusted(gap, gap, -gap, -gap);
    if (enlarged_ || others.empty()) {
        featured_->setGeometry(area);
        return;
    }
    const double share = others.size() == 1 ? 0.5 : 0.515;
    const int width = static_cast<int>(
        std::min(area.width() * share, (area.height() - featured_->captionHeight()) * usualAspect));
    arrangeInGrid({featured_}, {area.topLeft(), QSize(width, area.height())});
    area.setLeft(area.left() + width + gap);
    arrangeInGrid(others, area);
}

void PreviewPanel::resizeEvent(QResizeEvent*) {
    arrange();
}

} // namespace rigsight
