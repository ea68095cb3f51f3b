# shellcheck shell=bash
# Asks the Debian or conda package that owns a file for its other files and for its licence.

debian_package_of() {
  # dpkg may know a file under /usr/lib by its older name under /lib.
  { dpkg-query -S "$1" "${1#/usr}" 2>/dev/null || true; } | sed -n '/^diversion /d; s/[:,].*//p; q'
}

conda_record_of() {
  local prefix=${1%/*}
  while [[ -n $prefix && ! -d $prefix/conda-meta ]]; do prefix=${prefix%/*}; done
  { grep -lsF "\"${1#"$prefix"/}\"" "$prefix"/conda-meta/*.json || true; } | sed -n 1p
}

conda_licences_in() {
  local folder
  folder=$(sed -n 's/.*"extracted_package_dir": "\([^"]*\)".*/\1/p' "$1")/info/licenses
  [[ ! -d $folder ]] || find "$folder" -type f | sort
}

package_files_of() {
  local file package record
  file=$(realpath "$1") package=$(debian_package_of "$file") record=$(conda_record_of "$file")
  if [[ -n $package ]]; then
    dpkg-query -L "$package"
  elif [[ -n $record ]]; then
    sed -n '/"files": \[/,/^ *\]/s/^ *"\(.*\)",\?$/\1/p' "$record" |
      while read -r name; do echo "${record%/conda-meta/*}/$name"; done
  fi
}

licence_files_of() {
  local file package record prefix
  file=$(realpath "$1") package=$(debian_package_of "$file") record=$(conda_record_of "$file")
  if [[ -n $package ]]; then
    echo "/usr/share/doc/$package/copyright"
    # Debian's notices refer to the common licences by their paths.
    grep -ho '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' \
      "/usr/share/doc/$package/copyright" | sort -u
  elif [[ -n $record ]] && grep -q '"license": "GPL-3.*GCC-exception' "$record"; then
    # GCC's packages hold only the exception. The licence itself comes with the linker.
    prefix=${record%/conda-meta/*}
    echo "$prefix/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION"
    conda_licences_in "$prefix"/conda-meta/ld_impl_*.json | grep '/COPYING3$'
  elif [[ -n $record ]]; then
    conda_licences_in "$record"
  fi
}
