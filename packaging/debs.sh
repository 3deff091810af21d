# shellcheck shell=bash
# The three Debian packages. Sourced by scripts/package, which sets the variables.
# shellcheck disable=SC2154

# make_deb NAME ARCHITECTURE DEPENDS FIELDS: packs $work/NAME, with those further lines of its control file.
make_deb() {
    local tree=$work/$1 documents=$work/$1/usr/share/doc/$1
    install -Dm644 "$root/packaging/copyright" "$documents/copyright"
    printf '%s (%s) stable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' "$1" "$version" "$version" "$maintainer" \
        "$(date --utc --rfc-email --date="@$SOURCE_DATE_EPOCH")" | gzip -9n >"$documents/changelog.gz"
    local size
    size=$(du -sk --apparent-size "$tree" | cut -f1)
    mkdir -p "$tree/DEBIAN"
    (cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
    cat >"$tree/DEBIAN/control" <<END
Package: $1
Source: rigsight
Version: $version
Architecture: $2
Maintainer: $maintainer
Installed-Size: $size
Depends: $3
Priority: optional
$4
END
    dpkg-deb --root-owner-group --build "$tree" "$root/build/${1}_${version}_$2.deb" >&2
}

# dependencies_of TREE FILE...: the packages whose symbols those files of the tree use.
dependencies_of() {
    mkdir -p "$work/debian" "$1/DEBIAN"
    : >"$work/debian/control"
    (cd "$work" && dpkg-shlibdeps -O --warnings=0 "${@:2}") | sed 's/^shlibs:Depends=//'
}

make_python_deb() {
    local tree=$work/python3-rigsight minor folder
    local package=$tree/usr/lib/python3/dist-packages/rigsight
    cmake --install "$root/build" --prefix "$package/.." --component python --strip >/dev/null
    for folder in lib share; do
        mkdir "$package/$folder"
        ln -sr "$tree/usr/$folder/rigsight" "$package/$folder/rigsight"
    done
    minor=$(/usr/bin/python3 -c 'import sys; print(sys.version_info.minor)')
    # Debian's Python packages compile their files when they are installed, and remove the results again.
    install -Dm755 <(printf '#!/bin/sh\nset -e\npy3compile -p python3-rigsight\n') "$tree/DEBIAN/postinst"
    install -Dm755 <(printf '#!/bin/sh\nset -e\npy3clean -p python3-rigsight\n') "$tree/DEBIAN/prerm"
    make_deb python3-rigsight "$(dpkg --print-architecture)" "rigsight (= $version), python3 (>= 3.$minor), python3 (<< 3.$((minor + 1))), \
python3-numpy, $(dependencies_of "$tree" "$package"/_native/*.so)" "Section: python
Suggests: python3-torch
Description: Python interface to Rigsight, the workbench for robot sensors
 Opens, edits and checks a robot model, and renders its cameras and lidars
 into NumPy arrays. Its datasets are made on demand, and work with PyTorch."
}

make_debs() {
    install_into "$work/rigsight/usr"
    # Qt and Mesa load the last two while they run.
    make_deb rigsight "$(dpkg --print-architecture)" \
        "$(dependencies_of "$work/rigsight" "$work"/rigsight/usr/{bin/*,lib/rigsight/*.so}), libgl1-mesa-dri, fonts-dejavu-core" "Section: science
Recommends: ca-certificates
Suggests: python3-rigsight, rigsight-dev, bash-completion
Description: workbench for the sensors on a robot model
 Opens an SDF, URDF or xacro file and previews its cameras, lidars and IMUs
 live while you tune them. It checks, exports and migrates them for any
 generation of Gazebo and ROS, and records labelled datasets and bags.
 It needs no Gazebo, no ROS and no GPU."

    cmake --install "$root/build" --prefix "$work/rigsight-dev/usr" --component dev >/dev/null
    make_deb rigsight-dev all "rigsight (>= $version)" "Section: devel
Description: interface for Rigsight's sensor plugins
 The C header, and the CMake package that find_package(Rigsight) finds, for
 building a shared library that adds a kind of sensor to Rigsight."
    make_python_deb
}
