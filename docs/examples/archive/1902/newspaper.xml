<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description><MeasurementUnit>pixel</MeasurementUnit></Description>
  <Layout>
    <Page ID="p1" PHYSICAL_IMG_NR="3" WIDTH="900" HEIGHT="300">
      <PrintSpace>
        <TextBlock ID="b1">
          <TextLine ID="l1">
            <String CONTENT="Ångaren" HPOS="50" VPOS="100" WIDTH="140" HEIGHT="40"/>
            <String CONTENT="Ingeborg" HPOS="210" VPOS="100" WIDTH="160" HEIGHT="40"/>
            <String CONTENT="anlände" HPOS="390" VPOS="100" WIDTH="140" HEIGHT="40"/>
            <String CONTENT="till" HPOS="550" VPOS="100" WIDTH="80" HEIGHT="40"/>
            <String CONTENT="Göte-" HPOS="650" VPOS="100" WIDTH="100" HEIGHT="40"/>
          </TextLine>
          <TextLine ID="l2">
            <String CONTENT="borg" HPOS="50" VPOS="150" WIDTH="80" HEIGHT="40"/>
            <String CONTENT="med" HPOS="150" VPOS="150" WIDTH="60" HEIGHT="40"/>
            <String CONTENT="kapten" HPOS="230" VPOS="150" WIDTH="120" HEIGHT="40"/>
            <String CONTENT="Emil" HPOS="370" VPOS="150" WIDTH="80" HEIGHT="40"/>
            <String CONTENT="Tjärnström." HPOS="470" VPOS="150" WIDTH="220" HEIGHT="40"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
