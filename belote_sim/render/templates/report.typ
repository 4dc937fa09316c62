// All that is shown comes from report.json as strings, which Typst never reads as markup.
#let report = json("report.json")
#let several = report.sections.len() > 1
#let (grey, blue, green) = (rgb("#555555"), rgb("#0072b2"), rgb("#e3f1e7"))

#set document(title: report.heading, date: none)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 11pt, lang: report.lang)
#set text(top-edge: 0.68em)  // so that a suit, from another font, moves no line
#set page(paper: "a4", margin: (x: 2.2cm, y: 2.3cm), footer: context {
  set text(9pt, grey)
  [#report.made_with #h(1fr) #counter(page).display("1 / 1", both: true)]
})
#show heading: set block(above: 1.6em, below: 0.8em)
#show figure: set block(above: 1.6em, below: 1.6em)
#show figure.where(kind: table): set block(breakable: true)
#show figure.where(kind: table): set figure.caption(position: top)
#show figure.caption: it => block(sticky: it.position == top, text(10pt, it))

#show regex(report.patterns.figure): box
#show regex(report.patterns.red): set text(rgb("#c1121f"))
#show regex("[♠♥♦♣]"): set text(font: "DejaVu Sans", size: 0.85em)
// A long name, such as a team with its parameters, may break after a sign.
#show regex("\S{26,}"): it => {
  it.text.matches(regex("[^,:+/]{1,20}[,:+/]?|.")).map(piece => box(piece.text)).join()
}

#let aside(words) = text(9.5pt, grey, words)
#let boxed(body, colour: blue) = block(
  width: 100%, inset: 9pt, fill: colour.lighten(92%), stroke: (left: 3pt + colour), body,
)
#let code(body) = block(width: 100%, inset: 7pt, fill: luma(245), {
  text(font: ("DejaVu Sans Mono", "DejaVu Sans"), size: 8.5pt, body)
})

// Columns are as wide as their figures. A table that is a little too wide is set smaller, and one
// that is much too wide is cut into several, each with the labels.
#let cells(grid) = layout(room => {
  let (size, gap, longest-label, smallest) = (9.5pt, 10pt, 95pt, 0.8)
  let width(words) = measure(text(size, strong(words))).width + gap + 0.5pt
  let widest(texts) = calc.max(gap, ..texts.map(width))
  let all = range(grid.header.len())
  let (labels, figures) = (all.slice(0, grid.labels), all.slice(grid.labels))
  let natural = all.map(at => widest((grid.header.at(at), ..grid.rows.map(row => row.at(at)))))
  let least = all.map(at => if at in labels { calc.min(natural.at(at), longest-label) } else {
    widest((..grid.header.at(at).split(" "), ..grid.rows.map(row => row.at(at))))
  })
  let total(widths, columns) = columns.map(at => widths.at(at)).sum(default: 0pt)
  let groups = (labels,)
  for at in figures {
    let is-full = total(least, (..groups.last(), at)) * smallest > room.width
    if is-full and groups.last() != labels { groups.push(labels) }
    groups.last().push(at)
  }
  for columns in groups {
    let (needed, wanted) = (total(least, columns), total(natural, columns))
    let scale = calc.min(1, room.width / needed)
    let slack = if wanted > needed { (room.width - needed) / (wanted - needed) } else { 0 }
    let widths = columns.map(at => {
      scale * least.at(at) + calc.clamp(slack, 0, 1) * (natural.at(at) - least.at(at))
    })
    let cell(line, at) = {
      let stands-out = line in grid.best or (line, at) in grid.strong
      let words = grid.rows.at(line).at(at)
      if stands-out { table.cell(fill: green, strong(words)) } else { words }
    }
    set text(scale * size)
    table(
      columns: widths,
      align: columns.map(at => if at in labels { left } else { right }),
      inset: (x: scale * gap / 2, y: 3.5pt),
      stroke: none,
      table.hline(stroke: 0.8pt),
      ..if grid.header.any(words => words != "") {
        let header = columns.map(at => table.cell(align: bottom, strong(grid.header.at(at))))
        (table.header(..header, table.hline(stroke: 0.5pt)),)
      },
      ..range(grid.rows.len()).map(line => columns.map(at => cell(line, at))).flatten(),
      table.hline(stroke: 0.8pt),
    )
  }
})

#let shown(exhibits) = for each in exhibits {
  if "file" in each {
    let drawn(width) = image(each.file, width: width, alt: each.title)
    let fitted = context drawn(13cm * calc.min(1, 21cm / measure(drawn(13cm)).height))
    figure(fitted, kind: image, caption: each.reading)
  } else if "rows" in each {
    block(breakable: each.rows.len() > 20, width: 100%, above: 1.6em, below: 1.6em, {
      show figure: set block(below: 0.7em)
      figure(cells(each), kind: table, caption: strong(each.title))
      block(width: 100%, align(center, aside(each.reading)))
    })
  } else {
    block(breakable: each.lines.len() > 20, above: 1.6em, below: 1.6em, {
      block(sticky: true, below: 0.7em, strong(each.title))
      code(each.lines.join("\n"))
      block(above: 0.7em, aside(each.reading))
    })
  }
}

#block(below: 1.2em, text(19pt, strong(report.heading)))
#for warning in report.warnings { boxed(warning, colour: rgb("#e69f00")) }

#if several {
  for overview in report.overviews { boxed(overview.finding) }
  let apart = report.sections.enumerate(start: 1).filter(((_, each)) => not each.in_overview)
  if apart != () {
    boxed(enum(tight: false, ..apart.map(((number, each)) => {
      enum.item(number, strong(each.title) + linebreak() + each.finding)
    })))
  }
  for words in report.description { par(words) }
  block(above: 1.6em, outline(title: none, depth: 1))
  for overview in report.overviews { shown(overview.exhibits) }
}

#for section in report.sections {
  if several { heading(numbering: "1.", section.title) }
  boxed(section.finding)
  for words in section.paragraphs { par(words) }
  par(aside(section.setting))
  shown(section.exhibits)
  heading(level: if several { 2 } else { 1 }, report.method)
  set text(9.5pt)
  terms(..section.facts.map(((name, value)) => terms.item(name, value)))
  if section.command != () { code(section.command.map(box).join(" ")) }
}
