#include "widgets/panels/preview/preview_wall.h"

#include "core/datasets/frame.h"
#include "core/live/preview/preview.h"
#include "core/sensors/kinds.h"
#include "widgets/panels/preview/image_view.h"

namespace rigsight {
namespace {

constexpr int gap = 6;
constexpr double usualAspect = 4.0 / 3;

/// Fills `area` with the grid that shows the tiles largest.
void arrangeInGrid(const std::vector<PreviewTile*>& tiles, const QRect& area) {
    const auto count = static_cast<int>(tiles.size());
    double best = 0;
    int columns = 1;
    for (int across = 1; across <= count; ++across) {
        const int down = (count + across - 1) / across;
        const int caption = tiles.front()->captionHeight();
        const double width =
            std::min((area.width() + gap) / static_cast<double>(across) - gap,
                     ((area.height() + gap) / static_cast<double>(down) - gap - caption) * usualAspect);
        if (across == 1 || width > best) {
            best = width;
            columns = across;
        }
    }
    const int rows = (count + columns - 1) / columns;
    const QSize cell((area.width() + gap) / columns, (area.height() + gap) / rows);
    for (int i = 0; i < count; ++i)
        tiles[i]->setGeometry(
            {area.topLeft() + QPoint(i % columns * cell.width(), i / columns * cell.height()),
             cell - QSize(gap, gap)});
}

} // namespace

PreviewWall::PreviewWall(Workspace& workspace) : workspace_(workspace) {
    setObjectName("previews");
    setAttribute(Qt::WA_StyledBackground);
    placeholder_->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(this))->addWidget(placeholder_);
    readout_->setParent(this);
    readout_->setAttribute(Qt::WA_TransparentForMouseEvents);
    readout_->hide();
    connect(&workspace, &Workspace::changed, this, [this] { listSensors(false); });
    connect(&workspace, &Workspace::opened, this, &PreviewWall::listSensors);
    connect(&workspace, &Workspace::selectionChanged, this, &PreviewWall::arrange);
    connect(&workspace.live(), &LiveView::previewReady, this, &PreviewWall::display);
}

void PreviewWall::setArrangement(Layout layout) {
    layout_ = layout;
    if (layout != Layout::Single)
        beforeSingle_ = layout;
    arrange();
}

void PreviewWall::listSensors(bool anotherFile) {
    const World& world = workspace_.world();
    std::vector<SensorTiles> before = std::exchange(sensors_, {});
    for (const Sensor& sensor : world.sensors) {
        const std::string& whyNot = kindOf(sensor).whyNoPreview;
        if (!canMeasure(sensor) && whyNot.empty())
            continue;
        SensorTiles& entry = sensors_.emplace_back(SensorTiles{sensor.id, qt(world.shortName(sensor))});
        if (const auto old = std::ranges::find(before, sensor.id, &SensorTiles::id);
            old != before.end() && old->name == entry.name && !anotherFile)
            std::swap(entry.tiles, old->tiles);
        else
            addTile(entry);
        if (!whyNot.empty())
            entry.tiles.front()->setMessage("No preview: " + qt(whyNot) + ".");
    }
    for (SensorTiles& gone : before)
        removeTilesBeyond(gone, 0);
    placeholder_->setText(
        workspace_.world().road && std::ranges::all_of(workspace_.world().models,
                                                       [](const Model& model) { return model.tree <= 0; })
            ? "To see through a camera, put a robot on the road, in the Road panel."
            : QString("This file has no sensor to preview. Select a link, and add one from the Library.") +
                  (workspace_.world().needs.arguments.empty()
                       ? ""
                       : "\nThe Arguments panel shows any that other xacro arguments would bring."));
    placeholder_->setVisible(sensors_.empty());
    arrange();
}

void PreviewWall::addTile(SensorTiles& sensor) {
    auto* tile = withName("preview " + sensor.name, sensor.tiles.emplace_back(new PreviewTile(this)));
    tile->setTitle(sensor.name);
    connect(tile, &PreviewTile::clicked, this, [this, tile, id = sensor.id] {
        featured_ = tile;
        setFocus(); // finishes any typing in the inspector
        workspace_.select({Entity::Kind::Sensor, id});
        arrange();
    });
    connect(tile, &PreviewTile::doubleClicked, this,
            [this] { setArrangement(layout_ == Layout::Single ? beforeSingle_ : Layout::Single); });
    connect(&tile->view(), &ImageView::read, this, &PreviewWall::showReadout);
}

void PreviewWall::removeTilesBeyond(SensorTiles& sensor, size_t count) {
    for (; sensor.tiles.size() > count; sensor.tiles.pop_back()) {
        PreviewTile* tile = sensor.tiles.back();
        if (featured_ == tile)
            featured_ = nullptr;
        tile->setParent(nullptr); // it may be the sender of the signal that is running now
        tile->deleteLater();
        readout_->hide();
    }
}

void PreviewWall::display(const Preview& preview) {
    const auto sensor = std::ranges::find(sensors_, preview.sensorId, &SensorTiles::id);
    if (sensor == sensors_.end())
        return;
    while (sensor->tiles.size() < preview.panes.size())
        addTile(*sensor);
    removeTilesBeyond(*sensor, std::max<size_t>(preview.panes.size(), 1));
    const auto shared = std::make_shared<const Preview>(preview);
    for (size_t i = 0; i < sensor->tiles.size(); ++i) {
        sensor->tiles[i]->setTitle(sensor->name +
                                   (preview.panes.size() > 1 ? " · " + qt(preview.panes[i].name) : ""));
        sensor->tiles[i]->display(shared, i);
    }
    arrange();
}

void PreviewWall::showReadout(const QString& text) {
    readout_->setText(text);
    readout_->adjustSize();
    const QPoint cursor = mapFromGlobal(QCursor::pos());
    const auto beside = [](int at, int length, int room) {
        return std::max(0, at + 16 + length <= room ? at + 16 : at - 12 - length);
    };
    readout_->move(beside(cursor.x(), readout_->width(), width()),
                   beside(cursor.y(), readout_->height(), height()));
    readout_->setVisible(!text.isEmpty());
    readout_->raise();
}

void PreviewWall::arrange() {
    const Sensor* selected = workspace_.selectedSensor();
    std::vector<PreviewTile*> tiles;
    for (const SensorTiles& sensor : sensors_) {
        const bool isSelected = selected && selected->id == sensor.id;
        if (!featured_ || (isSelected && std::ranges::count(sensor.tiles, featured_) == 0))
            featured_ = sensor.tiles.front();
        tiles.insert(tiles.end(), sensor.tiles.begin(), sensor.tiles.end());
    }
    for (PreviewTile* tile : tiles) {
        tile->setSelected(tile == featured_);
        tile->setVisible(tile == featured_ || layout_ != Layout::Single);
    }
    QRect area = rect().adjusted(gap, gap, -gap, -gap);
    if (layout_ == Layout::Featured && tiles.size() > 1) {
        const int wanted = static_cast<int>((area.height() - featured_->captionHeight()) * usualAspect);
        const int width =
            tiles.size() == 2 ? (area.width() - gap) / 2 : std::min(area.width() * 11 / 20, wanted);
        featured_->setGeometry({area.topLeft(), QSize(width, area.height())});
        area.setLeft(area.left() + width + gap);
        std::erase(tiles, featured_);
    }
    if (featured_)
        arrangeInGrid(layout_ == Layout::Single ? std::vector{featured_} : tiles, area);
    Q_EMIT arranged();
}

} // namespace rigsight
