#include "widgets/shell/start_page.h"

#include "core/api/samples.h"
#include "core/base/installation.h"
#include "widgets/common/preferences.h"
#include <QFileInfo>

namespace rigsight {
namespace {

constexpr QSize thumbnailSize(208, 130);
constexpr int cardsInRow = 5;

/// Returns a null image if the sample cannot be read. Opening the sample reports the reason.
QImage renderThumbnail(const fs::path& file, QSize pixels) try {
    const auto image = thumbnailOf(file, pixels.width(), pixels.height());
    return QImage(reinterpret_cast<const uchar*>(image->data()), image->width(), image->height(),
                  image->width() * 3, QImage::Format_RGB888)
        .copy();
} catch (const std::exception&) {
    return {};
}

QPushButton* newCard(const Sample& sample, QLabel* thumbnail) {
    auto* card = withName("sample " + qt(sample.title), new QPushButton);
    card->setAccessibleName(qt(sample.title));
    card->setProperty("role", "card");
    card->setCursor(Qt::PointingHandCursor);
    thumbnail->setFixedSize(thumbnailSize);
    thumbnail->setScaledContents(true);
    QLabel* summary = wrappedLabel(qt(sample.summary), "muted");
    summary->setAlignment(Qt::AlignTop);
    stackIn(card, {thumbnail, plainLabel(qt(sample.title), "title"), summary}, 5, {8, 8, 8, 6})
        ->setStretch(2, 1);
    card->setFixedSize(thumbnailSize + QSize(16, 32 + card->fontMetrics().height() * 7 / 2));
    return card;
}

} // namespace

StartPage::StartPage(const QList<QAction*>& newAndOpenActions) {
    setObjectName("start page");
    auto* buttons = new QHBoxLayout;
    for (QAction* action : newAndOpenActions) {
        QPushButton* button = newButton("", action->text().remove('&'), [action] { action->trigger(); });
        button->setIcon(action->icon());
        button->setToolTip(action->toolTip());
        buttons->addWidget(button);
    }
    buttons->addWidget(plainLabel("  or drop an SDF, URDF or xacro file here", "muted"), 1);
    auto* cards = new QGridLayout;
    cards->setSpacing(14);
    for (const Sample& sample : bundledSamples()) {
        auto* thumbnail = withName("thumbnail", new QLabel);
        QPushButton* card = newCard(sample, thumbnail);
        connect(card, &QPushButton::clicked, this,
                [this, file = qt(sample.file.string())] { Q_EMIT sampleChosen(file); });
        cards->addWidget(card, cards->count() / cardsInRow, cards->count() % cardsInRow);
        thumbnailsToRender_.emplace_back(thumbnail, sample.file.string());
    }
    recent_->setTextElideMode(Qt::ElideMiddle);
    recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    recent_->setCursor(Qt::PointingHandCursor);
    const auto choose = [this](const QListWidgetItem* row) {
        Q_EMIT chosen(row->data(Qt::UserRole).toString());
    };
    connect(recent_, &QListWidget::itemClicked, this, choose);
    addCommand(recent_, {"open recent", "Open", {Qt::Key_Return}}, [this, choose] {
        if (recent_->currentItem())
            choose(recent_->currentItem());
    })->setShortcutContext(Qt::WidgetShortcut);

    auto* column = new QVBoxLayout;
    column->setSpacing(8);
    column->addStretch(1);
    column->addWidget(plainLabel("Rigsight", "banner"));
    column->addWidget(plainLabel("Tune the sensors on your robot, and see at once what they see.", "muted"));
    column->addSpacing(8);
    column->addLayout(buttons);
    column->addWidget(plainLabel("SAMPLES", "group"));
    column->addLayout(cards);
    column->addWidget(plainLabel("RECENT FILES", "group"));
    column->addWidget(noRecent_);
    column->addWidget(recent_, 10);
    column->addStretch(2);
    auto* page = new QWidget;
    auto* centred = new QHBoxLayout(page);
    centred->addStretch(1);
    centred->addLayout(column);
    centred->addStretch(1);
    // The scroll area stops the cards from imposing a minimum size on the window.
    stackIn(this, {showIn(new QScrollArea, page, Qt::ScrollBarAsNeeded)});
}

void StartPage::showEvent(QShowEvent*) {
    recent_->clear();
    for (const QString& file : recentFiles()) {
        const QFileInfo info(file);
        (new QListWidgetItem(info.fileName() + "   —   " + info.path(), recent_))
            ->setData(Qt::UserRole, file);
    }
    recent_->setVisible(recent_->count() > 0);
    recent_->setMaximumHeight(recent_->count() * (fontMetrics().height() + 8) + 4);
    noRecent_->setVisible(recent_->count() == 0);
    QTimer::singleShot(0, this, &StartPage::renderNextThumbnail);
}

// Renders thumbnails one at a time and only while the page is visible, so that they do not delay opening a
// file.
void StartPage::renderNextThumbnail() {
    if (!isVisible() || rendering_ || thumbnailsToRender_.empty())
        return;
    rendering_ = true;
    QLabel* thumbnail = thumbnailsToRender_.front().first;
    const fs::path file = bundledModels() / thumbnailsToRender_.front().second;
    thumbnailsToRender_.pop_front();
    renderer_.request(0, [this, thumbnail, file, pixels = thumbnailSize * thumbnail->devicePixelRatioF()] {
        return [this, thumbnail, image = renderThumbnail(file, pixels)] {
            thumbnail->setPixmap(QPixmap::fromImage(image));
            rendering_ = false;
            renderNextThumbnail();
        };
    });
}

} // namespace rigsight
