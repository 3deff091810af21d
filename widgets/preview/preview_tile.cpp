#include "widgets/preview/preview_tile.h"

#include "core/run/preview_loop.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace rigsight {
namespace {

QColor colourFor(Rgb8 rgb) {
    return {rgb.r, rgb.g, rgb.b};
}

QString quantityText(double value, Unit unit) {
    return unit == Unit::Kelvin ? QString("%1 °C").arg(value - zeroCelsius, 0, 'f', 1)
                                : QString("%1 %2").arg(value, 0, 'f', 2).arg(qt(symbolOf(unit)));
}

struct ValueText {
    const ImageReading& reading;
    QPoint at;

    QString operator()(const SharedImage<Rgb8>& image) const {
        const Rgb8 p = image->at(at.x(), at.y());
        return QString("RGB %1 %2 %3").arg(p.r).arg(p.g).arg(p.b);
    }
    QString operator()(const SharedImage<float>& image) const {
        const float metres = image->at(at.x(), at.y());
        if (std::isinf(metres))
            return metres < 0 ? "too near" : "too far";
        return QString("%1 m").arg(metres, 0, 'f', 3);
    }
    QString operator()(const SharedImage<LabelPixel>& image) const {
        const LabelPixel id = image->at(at.x(), at.y());
        if (id.label == 0)
            return "background";
        return QString("label %1").arg(id.label) +
               (reading.meaning == ImageReading::Meaning::Instances ? QString(" #%1").arg(id.instance) : "");
    }
    QString operator()(const auto& image) const {
        const int count = image->at(at.x(), at.y());
        return reading.meaning == ImageReading::Meaning::Heat
                   ? quantityText(count * reading.unitsPerCount, Unit::Kelvin)
                   : QString::number(count);
    }
};

} // namespace

PreviewTile::PreviewTile(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
}

void PreviewTile::setTitle(const QString& title) {
    title_ = title;
    setAccessibleName(title);
    update();
}

void PreviewTile::setPane(const PreviewPane& pane) {
    pane_ = std::make_shared<const PreviewPane>(pane);
    scaled_ = {};
    update();
}

void PreviewTile::setMessage(const QString& message) {
    message_ = message;
    pane_.reset();
    update();
}

void PreviewTile::setSelected(bool selected) {
    selected_ = selected;
    update();
}

QRect PreviewTile::pictureRect() const {
    const QRect room = rect().adjusted(2, captionHeight(), -2, -2);
    QRect picture({}, QSize(pane_->image.width(), pane_->image.height())
                          .scaled(room.size(), Qt::KeepAspectRatio)
                          .expandedTo({1, 1}));
    picture.moveCenter(room.center());
    return picture;
}

QString PreviewTile::readout() const {
    const QRect picture = pictureRect();
    const ImageReading& image = pane_->image;
    if (!picture.contains(cursor_))
        return QString("%1 × %2").arg(image.width()).arg(image.height());
    const QPoint offset = cursor_ - picture.topLeft();
    const QPoint pixel(offset.x() * image.width() / picture.width(),
                       offset.y() * image.height() / picture.height());
    return std::visit(ValueText{image, pixel}, image.pixels);
}

void PreviewTile::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(selected_ ? QPen(theme::accent, 1.5) : QPen(Qt::NoPen));
    painter.setBrush(theme::panel);
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 4, 4);
    paintCaption(painter);
    if (!pane_) {
        painter.drawText(rect().adjusted(8, captionHeight(), -8, -8), Qt::AlignCenter | Qt::TextWordWrap,
                         message_);
        return;
    }
    const QRect picture = pictureRect();
    if (const QSize pixels = picture.size() * devicePixelRatioF(); scaled_.size() != pixels) {
        const Image<Rgb8>& image = *pane_->picture.image;
        const QImage source(reinterpret_cast<const uchar*>(image.data()), image.width(), image.height(),
                            image.width() * 3, QImage::Format_RGB888);
        // A small sensor shows its real pixels.
        const bool blocky = pixels.width() >= 2 * image.width();
        scaled_ = source
                      .scaled(pixels, Qt::IgnoreAspectRatio,
                              blocky ? Qt::FastTransformation : Qt::SmoothTransformation)
                      .convertToFormat(QImage::Format_RGB32);
    }
    painter.drawImage(picture, scaled_);
    painter.setClipRect(picture);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.82);
    painter.setFont(small);
    paintBoxes(painter, picture);
    paintScale(painter, picture);
}

void PreviewTile::paintCaption(QPainter& painter) const {
    const QRect caption(9, 1, width() - 18, captionHeight() - 1);
    QString detail = pane_ ? readout() : "";
    if (!underMouse() && fontMetrics().horizontalAdvance(title_ + detail) + 8 > caption.width())
        detail.clear(); // the name matters more than the size
    painter.setPen(selected_ ? theme::accent : theme::text);
    painter.drawText(caption, Qt::AlignVCenter,
                     fontMetrics().elidedText(title_, Qt::ElideMiddle,
                                              caption.width() - fontMetrics().horizontalAdvance(detail) - 8));
    painter.setPen(theme::muted);
    painter.drawText(caption, Qt::AlignVCenter | Qt::AlignRight, detail);
}

void PreviewTile::paintBoxes(QPainter& painter, const QRect& picture) const {
    const double scale = static_cast<double>(picture.width()) / pane_->image.width();
    const auto onScreen = [&](const Vec2& edge) {
        return picture.topLeft() + QPointF(edge.x(), edge.y()) * scale;
    };
    painter.setBrush(Qt::NoBrush);
    for (const Box& box : pane_->boxes) {
        painter.setPen(QPen(colourFor(colourOf({box.id.label, 1})), 1.5));
        if (!box.solid)
            painter.drawRect(QRectF(onScreen(box.pixels.min()), onScreen(box.pixels.max())));
        else
            for (const auto& [from, to] : box.solid->edges)
                painter.drawLine(onScreen(from), onScreen(to));
    }
    // Names go on top, and one that would cover another is left out.
    QRegion taken;
    painter.setPen(theme::canvas);
    for (const Box& box : pane_->boxes) {
        const QString name = qt(box.className);
        QRect tag({}, painter.fontMetrics().size(Qt::TextSingleLine, name) + QSize(6, 0));
        tag.moveBottomLeft(onScreen(box.pixels.min()).toPoint() - QPoint(1, 1));
        tag.moveTo(std::min(tag.left(), picture.right() - tag.width()), std::max(tag.top(), picture.top()));
        if (box.pixels.sizes().x() * scale * 2.5 < tag.width() || taken.intersects(tag))
            continue;
        taken += tag;
        painter.fillRect(tag, colourFor(colourOf({box.id.label, 1})));
        painter.drawText(tag, Qt::AlignCenter, name);
    }
}

void PreviewTile::paintScale(QPainter& painter, const QRect& picture) const {
    const auto& scale = pane_->picture.scale;
    if (!scale || picture.width() < 170)
        return;
    const QString low = quantityText(scale->low, scale->unit);
    const QString high = quantityText(scale->high, scale->unit);
    const QFontMetrics metrics = painter.fontMetrics();
    const int barWidth = picture.width() / 4;
    QRect plate(0, 0, metrics.horizontalAdvance(low + high) + barWidth + 24, metrics.height() + 4);
    plate.moveBottomRight(picture.bottomRight() - QPoint(4, 4));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 170));
    painter.drawRoundedRect(plate, 3, 3);
    painter.setPen(theme::text);
    painter.drawText(plate.adjusted(6, 0, -6, 0), Qt::AlignVCenter, low);
    painter.drawText(plate.adjusted(6, 0, -6, 0), Qt::AlignVCenter | Qt::AlignRight, high);
    const QRect bar(plate.left() + metrics.horizontalAdvance(low) + 12, plate.center().y() - 2, barWidth, 6);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (size_t i = 0; i < scale->palette.size(); ++i)
        gradient.setColorAt(static_cast<double>(i) / static_cast<double>(scale->palette.size() - 1),
                            colourFor(scale->palette[i]));
    painter.fillRect(bar, gradient);
}

void PreviewTile::mousePressEvent(QMouseEvent*) {
    Q_EMIT clicked();
}

void PreviewTile::mouseDoubleClickEvent(QMouseEvent*) {
    Q_EMIT doubleClicked();
}

void PreviewTile::mouseMoveEvent(QMouseEvent* event) {
    cursor_ = event->pos();
    update(0, 0, width(), captionHeight());
}

void PreviewTile::leaveEvent(QEvent*) {
    cursor_ = {-1, -1};
    update(0, 0, width(), captionHeight());
}

} // namespace rigsight
