#pragma once

#include <QImage>
#include <QWidget>

#include <memory>

namespace rigsight {

struct PreviewPane;

/// One picture of one sensor, with its boxes, its colour scale and the value under the cursor.
class PreviewTile : public QWidget {
    Q_OBJECT
public:
    explicit PreviewTile(QWidget* parent);

    void setTitle(const QString& title);
    void setPane(const PreviewPane& pane);
    /// Shown in place of a picture.
    void setMessage(const QString& message);
    void setSelected(bool selected);

    /// Null until the first picture.
    const PreviewPane* pane() const { return pane_.get(); }
    /// The height of everything but the picture.
    int captionHeight() const { return fontMetrics().height() + 8; }

Q_SIGNALS:
    void clicked();
    void doubleClicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRect pictureRect() const;
    QString readout() const;
    void paintCaption(QPainter& painter) const;
    void paintBoxes(QPainter& painter, const QRect& picture) const;
    void paintScale(QPainter& painter, const QRect& picture) const;

    QString title_;
    QString message_ = "Rendering…";
    std::shared_ptr<const PreviewPane> pane_;
    QImage scaled_; ///< The picture at the size last drawn.
    QPoint cursor_{-1, -1};
    bool selected_ = false;
};

} // namespace rigsight
