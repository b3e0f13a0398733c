<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Brev från Lund</title></titleStmt>
      <publicationStmt><p>A model-written example.</p></publicationStmt>
      <sourceDesc><p>Invented.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <p>Doktor Hulda Vrenkhed har flyttat från Vänersborg till Lund. Hon träffade Emil Tjärnström i Göteborg.</p>
    </body>
  </text>
</TEI>
